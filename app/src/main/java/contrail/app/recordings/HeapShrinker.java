package contrail.app.recordings;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Returns unused heap to the operating system. */
final class HeapShrinker {
    private static final String MOST_FREE = "MaxHeapFreeRatio";

    private HeapShrinker() {}

    /** The limit on free space holds for this collection only: it would also shrink the young generation for good. */
    static synchronized void shrink() {
        if (!ManagementFactory.getPlatformManagementInterfaces().contains(HotSpotDiagnosticMXBean.class)) {
            System.gc();
            return;
        }
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String usual = vm.getVMOption(MOST_FREE).getValue();
        vm.setVMOption(MOST_FREE, vm.getVMOption("MinHeapFreeRatio").getValue());
        System.gc();
        vm.setVMOption(MOST_FREE, usual);
    }
}
