package incidents.lucene;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import incidents.harness.CollectorStream;
import incidents.harness.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;

/** Lucene behind the JDK's HttpServer, with the JDK's HttpClient and java.util.logging. */
public final class SearchServer {
    private static final Logger ACCESS_LOG = Logger.getLogger("access");

    private final Library library;
    private final Relevance relevance = new Relevance();
    private final Suggestions suggestions = new Suggestions();
    private final SnippetCache snippets = new SnippetCache();
    private final ChangeFeed feed = new ChangeFeed();
    private final Facets facets = new Facets();
    private final Callable<Long> feature = Features.start();

    private SearchServer() throws IOException {
        library = new Library();
    }

    public static void main(String[] arguments) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        ACCESS_LOG.setUseParentHandlers(false);
        ACCESS_LOG.addHandler(accessLogHandler());
        SearchServer search = new SearchServer();
        search.scheduleJobs();

        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        server.setExecutor(requestExecutor());
        server.createContext("/", search::handle);
        server.start();
        System.out.println("READY " + server.getAddress().getPort());
    }

    private static Handler accessLogHandler() throws IOException {
        if (Fault.isCase("lucene-jul-stream")) {
            return new FlushingHandler();
        }
        return new FileHandler("access.log");
    }

    private static Executor requestExecutor() {
        if (Fault.isCase("lucene-pinned")) {
            return Executors.newVirtualThreadPerTaskExecutor();
        }
        return Executors.newFixedThreadPool(24);
    }

    private void scheduleJobs() {
        ScheduledExecutorService jobs = Executors.newScheduledThreadPool(
                2, Thread.ofPlatform().name("job-", 1).factory());
        jobs.scheduleWithFixedDelay(library::refresh, 1, 1, TimeUnit.SECONDS);
        jobs.scheduleWithFixedDelay(relevance::rebuildSynonyms, 0, 500, TimeUnit.MILLISECONDS);
        jobs.scheduleWithFixedDelay(suggestions::reload, 0, 500, TimeUnit.MILLISECONDS);
        jobs.scheduleWithFixedDelay(snippets::releaseMemory, 0, 400, TimeUnit.MILLISECONDS);
        if (Fault.isCase("lucene-feed")) {
            feed.start();
        }
        if (Fault.isCase("lucene-similarity-healthy")) {
            new Similarities().start();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/fault")) {
                Fault.schedule(exchange.getRequestURI().getQuery());
            }
            byte[] body = String.valueOf(answer(path)).getBytes(StandardCharsets.UTF_8);
            logAccess(path);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private long answer(String path) throws IOException, InterruptedException {
        return switch (path) {
            case "/search" -> library.search();
            case "/index" -> library.addDocument();
            case "/save" -> library.saveDurably();
            case "/expand" -> relevance.expandQuery();
            case "/rank" -> relevance.rank();
            case "/stem" -> relevance.stem();
            case "/suggest" -> suggestions.suggest();
            case "/preview" -> RemoteFiles.fetchPreview();
            case "/feed" -> feed.submitChange();
            case "/thumbnail" -> Thumbnails.convertCover();
            case "/export" -> ResultExport.exportResults();
            case "/facets" -> facets.showFacets();
            case "/outline",
                    "/citations",
                    "/loan",
                    "/alert",
                    "/harvest",
                    "/edition",
                    "/shelfmark",
                    "/popularity",
                    "/deposit",
                    "/essay",
                    "/renewal",
                    "/fixity",
                    "/glossary",
                    "/authority",
                    "/concordance",
                    "/barcode",
                    "/scan",
                    "/sorter",
                    "/translation",
                    "/coauthor",
                    "/collation",
                    "/branch" -> callFeature();
            default -> 0;
        };
    }

    private long callFeature() throws IOException {
        try {
            return feature.call();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private static void logAccess(String path) {
        ACCESS_LOG.info(path);
    }

    /** Sends each line to the log collector at once. */
    private static final class FlushingHandler extends StreamHandler {
        FlushingHandler() throws IOException {
            super(new CollectorStream(() -> Fault.delay("lucene-jul-stream", 70)), new SimpleFormatter());
        }

        @Override
        public void publish(LogRecord line) {
            super.publish(line);
            flush();
        }
    }
}
