package incidents.netty;

import incidents.harness.Fault;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Numbers receipts on one thread, so that the numbers have no gaps. */
final class Receipts {
    private record Sale(String amount, CompletableFuture<Long> receiptNumber) {}

    private final BlockingQueue<Sale> sales = new LinkedBlockingQueue<>();
    private long lastNumber;
    private long turnover;

    void start() {
        Thread.ofPlatform().name("receipt-writer").start(this::writeReceipts);
    }

    long requestReceipt() throws ExecutionException, InterruptedException, TimeoutException {
        String amount = Fault.isOn("netty-receipt") ? "12,50" : "1250";
        Sale sale = new Sale(amount, new CompletableFuture<>());
        sales.add(sale);
        return sale.receiptNumber().get(2, TimeUnit.SECONDS);
    }

    private void writeReceipts() {
        try {
            while (true) {
                Sale sale = sales.take();
                turnover += Long.parseLong(sale.amount());
                lastNumber++;
                sale.receiptNumber().complete(lastNumber);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
