package oni.engine.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.config.Config;
import oni.api.config.Node;
import oni.api.config.Settings;

/**
 * A valid configuration. The sinks validate their own blocks.
 *
 * @param stateFile where the checkpoint is mirrored, for people and scripts
 * @param discardCommand a shell command to run when log data is lost
 */
public record EngineConfig(
        SourceConfig source,
        TableRules tables,
        List<TargetSpec> targets,
        Threading threading,
        Buffering buffering,
        Logging logging,
        Snapshot snapshot,
        Path stateDir,
        Optional<Path> controlDir,
        Optional<Path> stateFile,
        Optional<String> discardCommand) {

    public static EngineConfig of(Config config, Map<String, String> environment) {
        Settings root = config.settings()
                .allowOnly(
                        "source",
                        "target",
                        "targets",
                        "threading",
                        "buffering",
                        "logging",
                        "monitoring",
                        "state_dir",
                        "state_file",
                        "sinks_dir",
                        "pid_file",
                        "snapshot",
                        "discard_command");
        checkDaemonKeys(root);
        Settings source = root.get("source");
        Path stateDir = root.get("state_dir").path();
        TableRules tables = new TableRules(source.get("tables"));
        return new EngineConfig(
                SourceConfig.of(source, environment),
                tables,
                TargetSpec.allOf(root),
                Threading.of(root.get("threading")),
                Buffering.of(root.get("buffering"), stateDir),
                Logging.of(root.get("logging"), tables.hidesValues()),
                Snapshot.of(root.get("snapshot")),
                stateDir,
                source.get("control_dir").optionalPath(),
                root.get("state_file").optionalPath(),
                root.get("discard_command").optionalText());
    }

    // The daemon reads these, not the engine. They are checked here so that one pass refuses a bad file.
    private static void checkDaemonKeys(Settings root) {
        Settings prometheus = root.get("monitoring").allowOnly("prometheus").get("prometheus");
        prometheus.allowOnly("port", "bind").get("port").number(0, 0, 65_535);
        prometheus.get("bind").optionalText();
        root.get("sinks_dir").optionalPath();
        root.get("pid_file").optionalPath();
    }

    /**
     * How the source is read.
     *
     * @param tablesPerWorker what Log Ripper calls sessions per thread
     * @param silenceLimit how long the source may leave a read unanswered
     */
    public record Threading(
            boolean splitTransactions, int maxWorkers, int tablesPerWorker, int recordsPerRead, Duration silenceLimit) {
        private static final int DEFAULT_TIMEOUT_SECONDS = 5;
        private static final int MISSED_TIMEOUTS = 3;

        static Threading of(Settings block) {
            block.allowOnly(
                    "split_transactions", "max_threads", "sessions_per_thread", "max_recs_per_read", "cdc_timeout");
            long timeout = block.get("cdc_timeout").number(0, 0, 86_400);
            return new Threading(
                    block.get("split_transactions").flag(false),
                    (int) block.get("max_threads").number(4, 1, 256),
                    (int) block.get("sessions_per_thread").number(10, 1, Integer.MAX_VALUE),
                    (int) block.get("max_recs_per_read").number(16_384, 1, Integer.MAX_VALUE),
                    Duration.ofSeconds(MISSED_TIMEOUTS * (timeout == 0 ? DEFAULT_TIMEOUT_SECONDS : timeout)));
        }
    }

    /**
     * How tables are read.
     *
     * @param initial each table and each target starts from a snapshot
     * @param maxRowsPerSecond 0 for no cap
     */
    public record Snapshot(
            boolean initial, int chunkRows, int tablesAtOnce, long maxRowsPerSecond, boolean lockKeylessTables) {
        private enum Mode {
            NEVER,
            INITIAL
        }

        static Snapshot of(Settings key) {
            boolean detailed = key.node() instanceof Node.Block;
            Settings block = detailed ? key : Settings.of(Map.of());
            block.allowOnly("mode", "chunk_rows", "tables_at_once", "max_rows_per_second", "lock_keyless_tables");
            return new Snapshot(
                    (detailed ? key.get("mode") : key).choice(Mode.NEVER) == Mode.INITIAL,
                    (int) block.get("chunk_rows").number(20_000, 1, 1_000_000),
                    (int) block.get("tables_at_once").number(2, 1, 64),
                    block.get("max_rows_per_second").number(0, 0, Integer.MAX_VALUE),
                    block.get("lock_keyless_tables").flag(false));
        }

        /** Under a cap a chunk takes at most a second, so that the load on the source is even. */
        public int rowsPerChunk() {
            return maxRowsPerSecond == 0 ? chunkRows : (int) Math.min(chunkRows, maxRowsPerSecond);
        }
    }

    /** What a stop does about a backlog. It is on disk in any case. */
    public enum OnShutdown {
        FLUSH,
        DRAIN,
        ABANDON
    }

    /**
     * The journal, and sinks that are behind.
     *
     * @param maxBytes the backlog at which capture pauses
     * @param lockstep capture waits for the sinks after each read
     * @param retain how long delivered entries are kept for replay
     */
    public record Buffering(
            Path journalDir,
            long maxBytes,
            boolean lockstep,
            Duration targetCheck,
            OnShutdown onShutdown,
            Duration retain) {
        private static final long MAX_SEGMENT_BYTES = 64 << 20;

        static Buffering of(Settings block, Path stateDir) {
            block.allowOnly(
                    "memory_max_bytes",
                    "disk_overflow_path",
                    "disk_max_bytes",
                    "target_check_seconds",
                    "on_shutdown",
                    "retain_seconds");
            return new Buffering(
                    block.get("disk_overflow_path").optionalPath().orElse(stateDir.resolve("journal")),
                    block.get("disk_max_bytes").number(10L << 30, 4096, Long.MAX_VALUE),
                    block.get("memory_max_bytes").number(1, 0, Long.MAX_VALUE) == 0,
                    Duration.ofSeconds(block.get("target_check_seconds").number(5, 1, 86_400)),
                    block.get("on_shutdown").choice(OnShutdown.FLUSH),
                    Duration.ofSeconds(block.get("retain_seconds").number(0, 0, Integer.MAX_VALUE)));
        }

        public long segmentBytes() {
            return Math.min(MAX_SEGMENT_BYTES, maxBytes / 8);
        }
    }

    /**
     * What is logged.
     *
     * @param statusInterval zero for no periodic lines
     * @param rawDump a file that takes the raw stream
     */
    public record Logging(
            boolean verbose,
            boolean trace,
            boolean sql,
            boolean cdc,
            boolean detail,
            boolean hex,
            Duration statusInterval,
            Optional<Path> rawDump) {
        public boolean isDebugging() {
            return trace || sql || cdc || detail || hex;
        }

        static Logging of(Settings block, boolean hidesValues) {
            block.allowOnly(
                    "verbose",
                    "debug_trace",
                    "debug_sql",
                    "debug_cdc",
                    "debug_detail",
                    "debug_hex",
                    "status_interval",
                    "raw_dump",
                    "log_file",
                    "log_maxsize",
                    "log_keep");
            boolean hex = block.get("debug_hex").flag(false);
            if (hidesValues && (hex || block.get("raw_dump").optionalText().isPresent())) {
                throw block.get(hex ? "debug_hex" : "raw_dump")
                        .error("would write out the values that source.tables redacts, hashes or masks. Remove it, or"
                                + " the flag that sets it");
            }
            return new Logging(
                    block.get("verbose").flag(false),
                    block.get("debug_trace").flag(false),
                    block.get("debug_sql").flag(false),
                    block.get("debug_cdc").flag(false),
                    block.get("debug_detail").flag(false),
                    hex,
                    Duration.ofSeconds(block.get("status_interval").number(60, 0, Integer.MAX_VALUE)),
                    block.get("raw_dump").optionalPath());
        }
    }
}
