package oni.simulator.sql.system;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Partition;
import oni.simulator.catalog.Table;
import oni.simulator.cdc.CdcCode;
import oni.simulator.log.LogicalLog;
import oni.simulator.option.Logging;
import oni.simulator.option.Switch;
import oni.simulator.sql.system.SystemTable.Rows;
import oni.simulator.store.Server;
import oni.simulator.type.Kind;

/** The tables of {@code sysmaster} and {@code syscdcv1}. */
final class ServerTables {
    private static final int ROW_LOCKING = 0x2;
    private static final int LOG_SNOOPING = 0x04000000;
    private static final int HDR_SECONDARY = 2;
    private static final int PAGE_BYTES = LogicalLog.PAGE_BYTES;

    private ServerTables() {}

    static List<SystemTable> sysmaster(Server server) {
        return List.of(
                table("sysdual", "dummy integer", rows -> rows.add(1)),
                table(
                        "sysenv",
                        "env_name char(128), env_value char(512)",
                        rows -> rows.add("INFORMIXSERVER", server.options().name())),
                table(
                        "sysdatabases",
                        "name char(128), owner char(32), is_logging integer, is_buff_log integer, is_ansi integer",
                        rows -> server.databases().forEach(database -> database(database, rows))),
                table(
                        "sysdbslocale",
                        "dbs_dbsname char(128), dbs_collate char(36)",
                        rows -> server.databases()
                                .forEach(d -> rows.add(d.name(), d.locale().name()))),
                table(
                        "syslogs",
                        "number smallint, uniqid integer, size integer, used integer, is_used integer,"
                                + " is_current integer, is_backed_up integer, is_new integer",
                        rows -> logs(server, rows)),
                table(
                        "syslogfil",
                        "uniqid integer, filltime integer",
                        rows -> server.log()
                                .files(false)
                                .forEach(file -> rows.add(
                                        file.uniqueId(), (int) server.log().fillTime(file)))),
                table(
                        "sysconfig",
                        "cf_name char(128), cf_effective char(513)",
                        rows -> rows.add(
                                "USELASTCOMMITTED", server.options().has(Switch.USE_LAST_COMMITTED) ? "ALL" : "NONE")),
                table("sysshmvals", "sh_boottime integer", rows -> rows.add((int) server.bootTime())),
                table("sysha_type", "ha_type integer", rows -> rows.add(server.isSecondary() ? HDR_SECONDARY : 0)),
                table(
                        "syssessions",
                        "sid integer, username char(32), uid integer",
                        rows -> server.sessions()
                                .forEach(s -> rows.add(
                                        s.id(), s.login().user(), s.login().uid()))),
                table(
                        "systabnames",
                        "partnum integer, dbsname char(128), owner char(32), tabname char(128)",
                        rows -> stored(server)
                                .forEach(t -> rows.add(
                                        t.partition().number(), t.database().name(), t.owner(), t.name()))),
                table(
                        "sysptnhdr",
                        "partnum integer, flags integer, pagesize integer, serialv integer, cur_serial8 int8,"
                                + " cur_bigserial bigint",
                        rows -> stored(server).forEach(t -> header(server, t, rows))));
    }

    static List<SystemTable> syscdc() {
        Map<String, Integer> recordTypes = Map.ofEntries(
                Map.entry("BEGINTX", 1),
                Map.entry("COMMTX", 2),
                Map.entry("RBTX", 3),
                Map.entry("INSERT", 40),
                Map.entry("DELETE", 41),
                Map.entry("UPDBEF", 42),
                Map.entry("UPDAFT", 43),
                Map.entry("DISCARD", 62),
                Map.entry("TRUNCATE", 119),
                Map.entry("TABSCHEMA", 200),
                Map.entry("TIMEOUT", 201),
                Map.entry("ERROR", 202));
        return List.of(
                table("syscdcvers", "majvers integer, minvers integer", rows -> rows.add(1, 1)),
                table(
                        "syscdcrectypes",
                        "recnum integer, recname varchar(32)",
                        rows -> recordTypes.forEach((name, number) -> rows.add(number, "CDC_REC_" + name))),
                table("syscdcerrcodes", "errcode integer, errname varchar(32), errdesc varchar(127)", rows -> {
                    for (CdcCode code : CdcCode.values()) {
                        rows.add(code.number(), code.symbol(), code.description());
                    }
                }));
    }

    private static SystemTable table(String name, String columns, Consumer<Rows> content) {
        return new SystemTable(name, columns, (database, rows) -> content.accept(rows));
    }

    private static void database(Database database, Rows rows) {
        Logging logging = database.logging();
        rows.add(
                database.name(),
                database.owner(),
                bit(logging != Logging.NONE),
                bit(logging == Logging.BUFFERED),
                bit(logging == Logging.ANSI));
    }

    private static void logs(Server server, Rows rows) {
        for (LogicalLog.LogFile file : server.log().files(server.options().has(Switch.USED_COUNTS_CURRENT_PAGE))) {
            boolean used = file.uniqueId() > 0;
            rows.add(
                    file.number(),
                    file.uniqueId(),
                    file.pages(),
                    file.usedPages(),
                    bit(used),
                    bit(file.current()),
                    bit(used && !file.current()),
                    bit(!used));
        }
    }

    private static List<Table> stored(Server server) {
        return server.databases().stream()
                .flatMap(database -> database.tables().stream())
                .filter(table -> table.form() != Table.Form.VIEW)
                .toList();
    }

    /** A counter that has passed its type's range starts again at 1. */
    private static void header(Server server, Table table, Rows rows) {
        Partition partition = table.partition();
        long serial = partition.nextSerial(Kind.SERIAL);
        rows.add(
                partition.number(),
                flags(server, table),
                PAGE_BYTES,
                serial > Integer.MAX_VALUE ? 1 : serial,
                Math.max(1, partition.nextSerial(Kind.SERIAL8)),
                Math.max(1, partition.nextSerial(Kind.BIGSERIAL)));
    }

    private static int flags(Server server, Table table) {
        boolean shown =
                table.partition().hasFullRowLogging() && !server.options().has(Switch.FULL_ROW_LOGGING_FLAG_HIDDEN);
        return ROW_LOCKING | (shown ? LOG_SNOOPING : 0);
    }

    private static int bit(boolean set) {
        return set ? 1 : 0;
    }
}
