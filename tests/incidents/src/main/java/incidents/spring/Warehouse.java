package incidents.spring;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Keeps stock behind a monitor and a ledger behind a lock, and runs the scheduled jobs. */
@Service
public class Warehouse {
    private final Lock ledgerLock = new ReentrantLock();
    private final Orders orders;
    private int ledger;

    Warehouse(Orders orders) {
        this.orders = orders;
    }

    public synchronized int restock() {
        return postToLedger();
    }

    private int postToLedger() {
        ledgerLock.lock();
        try {
            ledger++;
            return ledger;
        } finally {
            ledgerLock.unlock();
        }
    }

    @Scheduled(fixedDelay = 200)
    public void reconcileLedger() {
        ledgerLock.lock();
        try {
            ledger = orders.findOrder();
        } finally {
            ledgerLock.unlock();
        }
    }

    @Scheduled(fixedDelay = 2200)
    public void startExports() {
        for (int i = 0; i < BillingServer.SMALL_POOL; i++) {
            orders.exportArchive();
        }
    }
}
