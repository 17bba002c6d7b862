package contrail.importers.meaning;

/** Words the {@code -Xtrace} options that Contrail recommends. */
public final class TraceOptions {
    public static final String CALLS = quoted("methods={com/example/*},iprint=mt");
    public static final String HANDLES = quoted("iprint={jcl_java,jcl_net,jcl_nio}");
    public static final String AGENT_CALLS = quoted("iprint=j9jvmti");
    public static final String MONITORS = quoted("iprint=tpnid{j9vm.111,j9vm.258,j9vm.265}");
    public static final String PAUSES = quoted("iprint=j9mm{level1},iprint=tpnid{j9vm.371,j9vm.372}");
    public static final String MODULES = quoted("iprint=module");

    private TraceOptions() {}

    /** Without quotes a shell expands the braces and stars. Double quotes are also those of Windows. */
    private static String quoted(String options) {
        return "\"-Xtrace:" + options + "\"";
    }
}
