package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

/** The calls to other companies' HTTP services. */
@Service
public class Partners {
    private final CloseableHttpClient client;

    Partners(CloseableHttpClient client) {
        this.client = client;
    }

    public String chargeCard() {
        return call(2 + Fault.delay("spring-dbcp-transaction", 1400));
    }

    public String shippingRate() {
        return call(4 + Fault.delay("spring-httpclient-pool", 1600) + Fault.delay("spring-slow-upstream", 1500));
    }

    public String fetchPriceList() {
        return call(3 + Fault.delay("spring-guava-load", 2800));
    }

    @Async("invoiceExecutor")
    public Future<String> printInvoice() {
        return CompletableFuture.completedFuture(call(3 + Fault.delay("spring-async-future", 800)));
    }

    private String call(int delayMillis) {
        try {
            HttpGet request = new HttpGet(Peers.upstreamUrl(200, delayMillis));
            return client.execute(request, new BasicHttpClientResponseHandler());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
