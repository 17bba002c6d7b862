package contrail.importers.dump.listed;

/**
 * How a dump refers to the owner of a lock. A number is 0 if it is not given.
 *
 * @param address that of the VM's structure for the thread
 * @param awaitedLockId the lock that the owner itself waits for, which tells threads of one name apart
 */
public record NamedOwner(String name, long javaId, long address, long awaitedLockId) {
    public static NamedOwner withId(String name, long javaId) {
        return new NamedOwner(name, javaId, 0, 0);
    }

    public static NamedOwner atAddress(long address) {
        return new NamedOwner("", 0, address, 0);
    }
}
