/** What a sink implements. Start at {@link oni.api.sink.SinkFactory}. */
@Export
@Version("1.1.0")
@NullMarked
package oni.api.sink;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
