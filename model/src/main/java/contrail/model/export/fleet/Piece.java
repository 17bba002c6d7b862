package contrail.model.export.fleet;

/**
 * A stretch of input that can grow only at its end: a chunk of a flight recording without its header, or a text file.
 *
 * @param head says how it begins, by which it is found again after it has grown
 * @param hash a hash of all its bytes
 */
public record Piece(String head, long length, String hash) {}
