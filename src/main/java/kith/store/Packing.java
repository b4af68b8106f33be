package kith.store;

/**
 * A short form for a kind that the embedded store holds by the million, where JSON's names would be
 * most of the bytes. Stored data depends on the order of the fields.
 */
public interface Packing<T extends Document> {
  void pack(T document, Packer out);

  T unpack(Unpacker in);
}
