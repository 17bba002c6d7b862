package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.FilterDirectory;

/** The Lucene index. */
final class Library {
    private final IndexWriter writer;
    private final SearcherManager searchers;

    Library() throws IOException {
        writer = new IndexWriter(new RemoteVolume(), new IndexWriterConfig());
        for (int i = 0; i < 2000; i++) {
            addDocument();
        }
        searchers = new SearcherManager(writer, null);
    }

    long addDocument() throws IOException {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < 30; i++) {
            text.add(randomWord());
        }
        Document document = new Document();
        document.add(new TextField("text", text.toString(), Field.Store.YES));
        return writer.addDocument(document);
    }

    long saveDurably() throws IOException {
        addDocument();
        return writer.commit();
    }

    long search() throws IOException {
        IndexSearcher searcher = searchers.acquire();
        try {
            TermQuery query = new TermQuery(new Term("text", randomWord()));
            return searcher.search(query, 10).scoreDocs.length;
        } finally {
            searchers.release(searcher);
        }
    }

    void refresh() {
        try {
            searchers.maybeRefresh();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String randomWord() {
        return "word" + ThreadLocalRandom.current().nextInt(500);
    }

    /** Stands for a disk that is at times slow to make files durable. */
    private static final class RemoteVolume extends FilterDirectory {
        RemoteVolume() {
            super(new ByteBuffersDirectory());
        }

        @Override
        public void sync(Collection<String> names) throws IOException {
            try {
                Thread.sleep(Fault.delay("lucene-slow-commit", 350));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            super.sync(names);
        }
    }
}
