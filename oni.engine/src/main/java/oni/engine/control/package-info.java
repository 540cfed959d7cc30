/** An engine's life: starts, reloads, supervises and stops its workers, and routes commands to them. */
@NullMarked
package oni.engine.control;

import org.jspecify.annotations.NullMarked;
