/** Carries out the operator's commands on the workers, the source and the targets. */
@NullMarked
package oni.engine.command;

import org.jspecify.annotations.NullMarked;
