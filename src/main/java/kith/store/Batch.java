package kith.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kith.model.Slices;

/**
 * Writes to distinct documents of one partition, applied together or not at all.
 *
 * @param most {@link #MOST_WRITES}, or the {@link DocumentStore#largestBatch} of a writer that cuts
 *     its work to fit
 */
public record Batch(List<Write> writes, int most) {
  /** Cosmos DB's limit. It holds on every store, so that no feature comes to need more. */
  public static final int MOST_WRITES = 100;

  public Batch(List<Write> writes) {
    this(writes, MOST_WRITES);
  }

  public Batch {
    if (writes.isEmpty() || writes.size() > most) {
      throw new IllegalArgumentException(
          "a batch has 1 to " + most + " writes, not " + writes.size());
    }
    Key<?> first = writes.get(0).key();
    for (Write write : writes) {
      Key<?> key = write.key();
      if (key.kind().container() != first.kind().container()
          || !key.partition().equals(first.partition())) {
        throw new IllegalArgumentException("a batch stays in one partition: " + first + ", " + key);
      }
    }
  }

  public static Batch of(Write... writes) {
    return new Batch(List.of(writes));
  }

  /** As few batches as will hold some writes to one container. */
  public static List<Batch> byPartition(List<? extends Write> writes) {
    Map<String, List<Write>> groups = new TreeMap<>();
    writes.forEach(
        write ->
            groups
                .computeIfAbsent(write.key().partition(), unused -> new ArrayList<>())
                .add(write));
    return groups.values().stream()
        .flatMap(group -> Slices.of(group, MOST_WRITES).stream())
        .map(Batch::new)
        .toList();
  }

  public Container container() {
    return writes.get(0).key().kind().container();
  }

  public String partition() {
    return writes.get(0).key().partition();
  }
}
