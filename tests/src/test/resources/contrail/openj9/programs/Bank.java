package shop;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.FutureTask;

/** The program behind the sample's trace. An auditor keeps the ledger from three tellers, and a receipt is never closed. */
public final class Bank {
    private static final Object LEDGER = new Object();
    private static int balance;

    public static void main(String[] arguments) throws Exception {
        FutureTask<Void> day = new FutureTask<>(Bank::open);
        new Thread(day, "manager").start();
        day.get();
    }

    private static Void open() throws Exception {
        try (ServerSocket rates = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
            new Socket(rates.getInetAddress(), rates.getLocalPort()).close();
            List<Thread> threads = List.of(
                    new Thread(Bank::serve, "teller-1"),
                    new Thread(Bank::serve, "teller-2"),
                    new Thread(Bank::serve, "teller-3"),
                    new Thread(Bank::audit, "auditor"));
            for (Thread thread : threads) {
                thread.start();
                Thread.sleep(40);
            }
            for (Thread thread : threads) {
                thread.join();
            }
        }
        new FileOutputStream("receipt-1042.txt").write(1);
        Thread.ofVirtual().start(() -> Teller.discount(1)).join();
        System.gc();
        try {
            Teller.loadRates();
        } catch (FileNotFoundException e) {
            System.out.println("There are no rates.");
        }
        return null;
    }

    private static void serve() {
        for (int items = 1; items <= 4; items++) {
            Teller.takeOrder(items);
        }
    }

    private static void audit() {
        try (FileOutputStream log = new FileOutputStream("audit.log", true)) {
            Auditor.audit(log);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static final class Teller {
        static boolean takeOrder(int items) {
            book(items * 100 - discount(items));
            return true;
        }

        static int discount(int items) {
            long end = System.nanoTime() + 50_000_000;
            while (System.nanoTime() < end) {
                Thread.onSpinWait();
            }
            return items * 5;
        }

        static void book(int amount) {
            synchronized (LEDGER) {
                balance += amount;
            }
        }

        static void loadRates() throws IOException {
            new FileInputStream("rates.csv").close();
        }
    }

    static final class Auditor {
        static void audit(FileOutputStream log) throws IOException, InterruptedException {
            synchronized (LEDGER) {
                Thread.sleep(900);
                log.write(1);
            }
        }
    }
}
