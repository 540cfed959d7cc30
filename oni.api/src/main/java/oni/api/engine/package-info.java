/** Running and operating capture. Start at {@link oni.api.engine.OniRipper}. */
@Export
@Version("2.0.0")
@NullMarked
package oni.api.engine;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
