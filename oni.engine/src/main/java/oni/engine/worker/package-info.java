/** Puts the stages together into workers, and gives each its journal, its tables and its sinks. */
@NullMarked
package oni.engine.worker;

import org.jspecify.annotations.NullMarked;
