package contrail.model.export.convert;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** One small protocol buffer message, built field by field. */
final class ProtoMessage {
    private static final int BUFFER_BYTES = 64;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CodedOutputStream fields = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

    ProtoMessage number(int field, long value) throws IOException {
        fields.writeInt64(field, value);
        return this;
    }

    /** Writes a repeated field in its packed form. */
    ProtoMessage numbers(int field, long[] values) throws IOException {
        ProtoMessage packed = new ProtoMessage();
        for (long value : values) {
            packed.fields.writeInt64NoTag(value);
        }
        return message(field, packed);
    }

    ProtoMessage message(int field, ProtoMessage inner) throws IOException {
        fields.writeByteArray(field, inner.toBytes());
        return this;
    }

    byte[] toBytes() throws IOException {
        fields.flush();
        return bytes.toByteArray();
    }
}
