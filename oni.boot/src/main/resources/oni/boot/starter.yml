# Oni Ripper configuration. A key that is commented out shows its default, or an example.
# Relative paths are relative to this file, and ${NAME} in a value is read from the environment.
# Check it with:  oni_ripper -c THIS_FILE -t

source:
  # These values fit "oni_ripper simulate --shop", whose password is informix.
  # On a real server, the database must be logged and syscdcv1 must exist.
  host: 127.0.0.1
  port: 9088
  server: ol_sim                  # without host and port, this name is looked up in sqlhosts
  database: stores_demo
  user: informix                  # without a user, the operating system's login is used
  password: ${INFORMIX_PASSWORD}
  # password_file: informix.password
  # url: jdbc:informix-sqli://db.example.com:9088/stores_demo:INFORMIXSERVER=ol_prod
  # locale: en_US.819             # the database's own, unless set
  # charset: windows-1252         # for a database whose bytes are not in its declared code set
  # tls:
  #   truststore: truststore.p12
  #   truststore_password: ${TRUSTSTORE_PASSWORD}

  # Capture switches on full row logging for these tables, which blocks ALTER on them until they are released.
  tables:
    - customer
    - "order*"
    # - "!tmp_*"
    # - name: document
    #   columns: ["!body"]
    #   skip_unsupported_columns: true

  # start_lsn: 0                  # where the very first run starts; 0 is now
  # heartbeat_table: oni_heartbeat
  # heartbeat_seconds: 10
  # control_dir: control          # for oni_logripper_control

# Send the rows that are already in the tables first, without stopping writers. "never" sends only changes.
snapshot: initial

# Where the changes go.
target:
  mode: jsonl                     # file, json, csv, jsonl, stdout, kafka, postgres, mariadb, mysql and more
  jsonl:
    directory: changes
  # sql_dialect: informix         # for the mode file

# For several, put a list in its place. A target keeps its position by its name, which is its mode unless set.
# targets:
# - {name: warehouse, mode: postgres, postgres: {host: pg1, database: shop, user: postgres, password_file: pg.password}}
# - {name: events, mode: kafka, kafka: {brokers: "kafka1:9092", topic: "cdc.{table}"}}

# state_dir: /var/lib/oni_ripper  # journal and admin socket; by default this file's name with ".state"
# sinks_dir: sinks                # drop-in bundles and JDBC drivers; by default sinks/ in the installation
# pid_file: /run/oni_ripper/oni_ripper.pid

# logging:
#   verbose: false
#   status_interval: 60           # seconds between [STATUS] lines; 0 is off
#   log_file: oni_ripper.log      # by default standard error
#   log_maxsize: 104857600
#   log_keep: 5

# monitoring:
#   prometheus:
#     port: 9091                  # serves /metrics, /healthz and /readyz
#     bind: 127.0.0.1

# buffering:
#   disk_max_bytes: 10737418240   # capture waits once the journal is this large
#   disk_overflow_path: /data/oni_ripper/journal
#   memory_max_bytes: 268435456   # 0 makes capture wait for the sinks
#   target_check_seconds: 5
#   on_shutdown: flush            # or drain
#   retain_seconds: 0             # keep delivered entries this long

# threading:
#   split_transactions: false     # true spreads tables over workers; order then holds only within a worker
#   max_threads: 4
#   sessions_per_thread: 10
#   max_recs_per_read: 16384
