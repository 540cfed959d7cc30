package oni.api.sink;

import oni.api.log.Log;

/**
 * What a sink is told as it opens. Each worker has its own journal, so a sink stores one position for each worker.
 *
 * @param server the name of the source server
 * @param database the name of the source database
 * @param workerId from 0
 * @param log the engine's log
 * @param traceSql whether {@code debug_sql} is on
 */
public record SinkContext(String server, String database, int workerId, Log log, boolean traceSql) {}
