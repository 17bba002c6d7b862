package incidents.spring;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves pages of the catalogue from a cache that has room for all its pictures. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-catalog-healthy")
public class CatalogController {
    private static final int PRODUCTS = 1200;
    private static final int PAGE_SIZE = 20;

    private final AtomicInteger nextProduct = new AtomicInteger();
    private final LoadingCache<Integer, byte[]> pictures =
            CacheBuilder.newBuilder().maximumSize(2 * PRODUCTS).build(CacheLoader.from(CatalogController::drawPicture));

    @GetMapping("/catalog")
    String catalog() {
        int bytes = 0;
        for (int i = 0; i < PAGE_SIZE; i++) {
            int product = nextProduct.getAndIncrement() % PRODUCTS;
            bytes += pictures.getUnchecked(product).length;
        }
        return "page " + bytes;
    }

    private static byte[] drawPicture(int product) {
        byte[] picture = new byte[120_000];
        Arrays.fill(picture, (byte) product);
        return picture;
    }
}
