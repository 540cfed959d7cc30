/** SQL text as tokens, and the declarations of types. */
@NullMarked
package oni.simulator.sql.syntax;

import org.jspecify.annotations.NullMarked;
