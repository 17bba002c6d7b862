package incidents.netty;

import incidents.harness.Fault;
import java.time.Duration;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.ObjectPool;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** A device of which there are only two, so that they are kept in a pool. */
final class LabelPrinter {
    static ObjectPool<LabelPrinter> newPool() {
        GenericObjectPool<LabelPrinter> pool = new GenericObjectPool<>(new Factory());
        pool.setMaxTotal(2);
        pool.setDurationBetweenEvictionRuns(Duration.ofSeconds(3));
        return pool;
    }

    void feedPaper() throws InterruptedException {
        Thread.sleep(2 + Fault.delay("netty-object-pool", 800));
    }

    private static final class Factory extends BasePooledObjectFactory<LabelPrinter> {
        @Override
        public LabelPrinter create() {
            return new LabelPrinter();
        }

        @Override
        public PooledObject<LabelPrinter> wrap(LabelPrinter printer) {
            return new DefaultPooledObject<>(printer);
        }
    }
}
