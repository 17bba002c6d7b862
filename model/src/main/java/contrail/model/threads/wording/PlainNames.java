package contrail.model.threads.wording;

import contrail.model.data.table.Frame;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Calls well-known pools and peers what their users call them. */
public final class PlainNames {
    private static final Map<String, String> POOLS =
            Map.of("qtp*", "Jetty worker", "ForkJoinPool.commonPool-worker", "common pool worker");

    /** By the package of the client that a stack is in. */
    private static final Map<String, String> PEERS = Map.ofEntries(
            Map.entry("org.h2.", "the H2 database"),
            Map.entry("org.hsqldb.", "the HSQLDB database"),
            Map.entry("org.apache.derby.client.", "the Derby database"),
            Map.entry("org.postgresql.", "the PostgreSQL database"),
            Map.entry("com.mysql.", "the MySQL database"),
            Map.entry("org.mariadb.", "the MariaDB database"),
            Map.entry("oracle.jdbc.", "the Oracle database"),
            Map.entry("com.microsoft.sqlserver.", "the SQL Server database"),
            Map.entry("com.ibm.db2.", "the Db2 database"),
            Map.entry("com.mongodb.", "MongoDB"),
            Map.entry("redis.clients.", "Redis"),
            Map.entry("com.sun.jndi.ldap.", "the LDAP server"));

    private PlainNames() {}

    /** Takes a pool's name without its numbers. */
    static String pool(String name) {
        return POOLS.getOrDefault(name.replaceAll("-?\\d+", "*"), name);
    }

    /** The peer that the stack talks to, if its client is well known. */
    public static Optional<String> peer(List<Frame> stack) {
        return stack.stream()
                .flatMap(frame -> PEERS.entrySet().stream()
                        .filter(peer -> frame.method().className().startsWith(peer.getKey())))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Takes words that end in a socket's address, or in "a socket", and puts the peer's name there. */
    public static String withPeer(String words, List<Frame> stack) {
        return peer(stack)
                .map(peer -> words.replaceFirst("a socket$", peer).replaceFirst("\\S+:\\d+$", peer + " at $0"))
                .orElse(words);
    }
}
