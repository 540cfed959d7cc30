/** The system catalog, {@code sysmaster} and {@code syscdcv1}, as tables that are filled when they are read. */
@NullMarked
package oni.simulator.sql.system;

import org.jspecify.annotations.NullMarked;
