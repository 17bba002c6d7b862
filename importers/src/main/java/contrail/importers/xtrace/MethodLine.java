package contrail.importers.xtrace;

/** What a tracepoint of the component "mt" says about a call. */
enum MethodLine {
    ENTRY,
    EXIT,
    EXIT_BY_EXCEPTION,
    ARGUMENTS,
    RETURN_VALUE,
    EXCEPTION,
    OTHER;

    static final String COMPONENT = "mt";

    /** Entries and exits have an id for each kind of method: bytecode, compiled or native, and static or not. */
    static MethodLine of(int id) {
        return switch (id) {
            case 0, 1, 2, 3, 4, 5 -> ENTRY;
            case 6, 7, 8, 9, 10, 11 -> EXIT;
            case 12, 13, 14, 15, 16, 17, 22, 23, 24, 25, 26, 27 -> EXIT_BY_EXCEPTION;
            case 18, 19, 30 -> ARGUMENTS;
            case 28 -> RETURN_VALUE;
            case 29 -> EXCEPTION;
            default -> OTHER;
        };
    }

    /** Whether the id is the entry of a method that is not static, whose message ends in the receiver's address. */
    static boolean hasReceiver(int id) {
        return id <= 2;
    }

    /** Whether this is an entry or an exit, whose message begins with the method. */
    boolean namesMethod() {
        return this == ENTRY || this == EXIT || this == EXIT_BY_EXCEPTION;
    }
}
