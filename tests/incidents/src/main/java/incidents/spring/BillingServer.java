package incidents.spring;

import incidents.harness.Fault;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.core5.util.TimeValue;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Spring Boot on Jetty, with DBCP2, H2, Log4j2, Apache HttpClient and a Guava cache. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableAsync
@EnableScheduling
public class BillingServer {
    static final int SMALL_POOL = 4;
    private static final int LARGE_POOL = 100;

    public static void main(String[] arguments) throws IOException {
        SpringApplication application = new SpringApplication(BillingServer.class);
        application.setDefaultProperties(Map.of("server.address", "127.0.0.1", "server.port", "0"));
        ApplicationContext context = application.run();
        AuditLog.install();
        System.out.println("READY " + context.getEnvironment().getProperty("local.server.port"));
    }

    @Bean
    DataSource dataSource() {
        boolean large = Fault.isCase("spring-slow-database")
                || Fault.isCase("spring-basket")
                || Fault.isCase("spring-account")
                || Fault.isCase("spring-sequence")
                || Fault.isCase("spring-cashback")
                || Fault.isCase("spring-dunning")
                || Fault.isCase("spring-accrual")
                || Fault.isCase("spring-coupon");
        int size = large ? LARGE_POOL : SMALL_POOL;
        BasicDataSource pool = new BasicDataSource();
        pool.setUrl("jdbc:h2:tcp://127.0.0.1:" + Integer.getInteger("database.port") + "/mem:billing");
        pool.setUsername("sa");
        pool.setPassword("");
        pool.setMaxTotal(size);
        pool.setMaxIdle(size);
        return pool;
    }

    @Bean
    CloseableHttpClient httpClient() {
        int size = Fault.isCase("spring-httpclient-pool") ? SMALL_POOL : LARGE_POOL;
        PoolingHttpClientConnectionManager pool = new PoolingHttpClientConnectionManager();
        pool.setMaxTotal(size);
        pool.setDefaultMaxPerRoute(size);
        return HttpClients.custom()
                .setConnectionManager(pool)
                .evictIdleConnections(TimeValue.ofSeconds(5))
                .build();
    }

    @Bean
    Executor invoiceExecutor() {
        return executor("invoice-", 2);
    }

    @Bean
    Executor exportExecutor() {
        return executor("export-", SMALL_POOL);
    }

    private static Executor executor(String prefix, int threads) {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setThreadNamePrefix(prefix);
        executor.setCorePoolSize(threads);
        return executor;
    }
}
