/** Fast and durable writing, for the journal and the file sinks. */
@Export
@Version("1.0.0")
@NullMarked
package oni.disk;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
