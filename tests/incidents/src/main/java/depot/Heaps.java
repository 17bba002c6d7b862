package depot;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Work on the heap and beside it, for the logs in tests/golden/logs. It compiles on JDK 8 too. */
public final class Heaps {
    private static final List<Order> KEPT = new ArrayList<>();
    private static volatile byte[] sink;

    private Heaps() {}

    public static void main(String[] arguments) throws Exception {
        String work = arguments[0];
        if (work.equals("crash")) {
            writeThrough(0);
        }
        int rounds = Integer.parseInt(arguments[1]);
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < 1000; i++) {
                sink = new byte[1000];
            }
            if (work.equals("leak")) {
                remember();
            } else if (work.equals("native")) {
                decodeImage();
            }
            Thread.sleep(work.equals("native") ? 100 : 5);
        }
        System.gc();
    }

    private static void remember() {
        for (int i = 0; i < 100; i++) {
            KEPT.add(new Order());
        }
    }

    private static void decodeImage() throws ReflectiveOperationException {
        long bytes = 1 << 20;
        long address = (Long) unsafe("allocateMemory", long.class).invoke(unsafe(), bytes);
        unsafe("setMemory", long.class, long.class, byte.class).invoke(unsafe(), address, bytes, (byte) 1);
    }

    private static void writeThrough(long address) throws ReflectiveOperationException {
        unsafe("putAddress", long.class, long.class).invoke(unsafe(), address, 1L);
    }

    private static Method unsafe(String name, Class<?>... parameters) throws ReflectiveOperationException {
        return unsafe().getClass().getMethod(name, parameters);
    }

    private static Object unsafe() throws ReflectiveOperationException {
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return field.get(null);
    }

    private static final class Order {
        private final byte[] lines = new byte[1000];
    }
}
