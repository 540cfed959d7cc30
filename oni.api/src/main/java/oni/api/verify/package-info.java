/** Comparing a target with the source: what to ask, and what comes of it. */
@Export
@Version("2.0.0")
@NullMarked
package oni.api.verify;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
