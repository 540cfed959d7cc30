package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import oni.api.change.Bytes;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Copy;

/** Deletes the rows that hold a unique value which a new row needs. {@code Syncs} says when that is safe. */
final class Evictions {
    private final Session session;
    private final Copy copy;
    private final Bytes buffer = new Bytes(64);

    Evictions(Session session, Copy copy) {
        this.session = session;
        this.copy = copy;
    }

    void makeRoomFor(List<Edit> edits) throws SQLException {
        for (List<Integer> columns : copy.otherUniqueKeys()) {
            Copy byIndex = copy.keyedBy(columns);
            Images images = new Images(byIndex, buffer);
            new BatchStore(session, byIndex)
                    .delete(edits.stream()
                            .map(edit -> new Edit(images.keyOf(edit.newImage()), null, edit.position, true))
                            .filter(blocker -> canClash(blocker.oldImage()))
                            .toList());
        }
    }

    /** Servers differ on whether NULL equals NULL in a unique index. */
    private boolean canClash(Image values) {
        long nulls = IntStream.range(0, values.width()).filter(values::isNull).count();
        return switch (session.dialect()) {
            case INFORMIX, DB2, MSSQL -> true;
            case ORACLE -> nulls < values.width();
            case POSTGRES, MYSQL, MARIADB -> nulls == 0;
        };
    }
}
