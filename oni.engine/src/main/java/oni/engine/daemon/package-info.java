/**
 * What the daemon needs of the engine beyond {@code oni.api}. It is exported for the launcher of the same release
 * alone, and may change in any release.
 */
@Export
@NullMarked
package oni.engine.daemon;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
