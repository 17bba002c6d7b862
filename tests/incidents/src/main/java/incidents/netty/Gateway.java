package incidents.netty;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import incidents.harness.Fault;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.pool2.ObjectPool;

/** The endpoints, and the threads that work for them in the background. */
final class Gateway {
    private static final int STOCK_ATTEMPTS = 6;

    private final ObjectPool<LabelPrinter> printers = LabelPrinter.newPool();
    private final Executor pricing = Executors.newFixedThreadPool(2, new DefaultThreadFactory("pricing"));
    private final BlockingQueue<String> outbox = new ArrayBlockingQueue<>(4);
    private final Semaphore fraudBulkhead = new Semaphore(3);
    private final Lock ticketLock = new ReentrantLock();
    private final TaxRates taxRates = new TaxRates();
    private final Receipts receipts = new Receipts();
    private final Webhooks webhooks = new Webhooks();
    private final LoadingCache<String, Integer> profiles;
    private final Callable<Integer> feature = Features.start();
    private final Backends backends;

    Gateway(Backends backends) throws IOException {
        this.backends = backends;
        this.profiles =
                Caffeine.newBuilder().expireAfterWrite(Duration.ofMillis(500)).build(tenant -> backends.loadProfile());
    }

    void startBackgroundThreads() throws IOException {
        Thread.ofPlatform().name("outbox-publisher").start(this::drainOutbox);
        Thread.ofPlatform().name("configuration-watcher").start(this::watchConfiguration);
        if (Fault.isCase("netty-tax")) {
            taxRates.start();
        }
        if (Fault.isCase("netty-receipt")) {
            receipts.start();
        }
        if (Fault.isCase("netty-clicks-healthy")) {
            new ClickArchive().start();
        }
    }

    String answer(String path) throws Exception {
        return switch (path) {
            case "/profile" -> showProfile();
            case "/label" -> printLabel();
            case "/quote" -> awaitQuote();
            case "/event" -> enqueueEvent();
            case "/fraud" -> checkFraud();
            case "/stock" -> stockWithRetries();
            case "/ticket" -> issueTicket();
            case "/session" -> "valid";
            case "/tax" -> "tax " + taxRates.lookUpTax();
            case "/offers" -> "offer " + Offers.bestOffer();
            case "/receipt" -> "receipt " + receipts.requestReceipt();
            case "/webhook" -> "notified " + webhooks.notifySubscribers();
            case "/attachment" -> "stored " + Attachments.storeAttachment();
            case "/telemetry",
                    "/parcel",
                    "/bundle",
                    "/loyalty",
                    "/banner",
                    "/dossier",
                    "/pickup",
                    "/wallet",
                    "/customs",
                    "/franking",
                    "/freight",
                    "/locker",
                    "/waybill",
                    "/courier",
                    "/pallet",
                    "/zone",
                    "/weight",
                    "/dock",
                    "/insurance",
                    "/seal",
                    "/forwarding",
                    "/district" -> "result " + feature.call();
            default -> throw new IOException("No such path: " + path);
        };
    }

    private String showProfile() {
        return "profile " + profiles.get("tenant");
    }

    private String printLabel() throws Exception {
        LabelPrinter printer = printers.borrowObject();
        try {
            printer.feedPaper();
            return "printed";
        } finally {
            printers.returnObject(printer);
        }
    }

    private String awaitQuote() {
        CompletableFuture<Integer> quote = CompletableFuture.supplyAsync(backends::priceQuote, pricing);
        return "quote " + quote.join();
    }

    private String enqueueEvent() throws InterruptedException {
        outbox.put("clicked");
        return "accepted";
    }

    private String checkFraud() throws InterruptedException {
        fraudBulkhead.acquire();
        try {
            return "score " + backends.scoreFraud();
        } finally {
            fraudBulkhead.release();
        }
    }

    private String stockWithRetries() throws InterruptedException, IOException {
        for (int attempt = 1; attempt <= STOCK_ATTEMPTS; attempt++) {
            if (backends.countStock() == Backends.OK) {
                return "in stock";
            }
            Thread.sleep(150L * attempt);
        }
        throw new IOException("The stock service is unavailable");
    }

    private String issueTicket() {
        ticketLock.lock();
        try {
            return "ticket " + backends.nextTicketNumber();
        } finally {
            ticketLock.unlock();
        }
    }

    private void drainOutbox() {
        try {
            while (true) {
                outbox.take();
                backends.publishEvent();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void watchConfiguration() {
        while (backends.pollConfiguration() == Backends.OK) {
            profiles.cleanUp();
        }
    }
}
