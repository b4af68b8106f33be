package kith.recommend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kith.graph.Neighbours.Hop;
import kith.relations.Audience;
import kith.relations.MostFollowed;
import kith.store.DocumentStore;
import org.jspecify.annotations.Nullable;

/** What is popular with everyone: the last source, and the only one for someone new. */
final class Popularity {
  /** A count this small could rest on private accounts alone, and so give away their lists. */
  static final int FEW = 20;

  private final DocumentStore store;
  private final AtomicReference<@Nullable MostFollowed> top = new AtomicReference<>();

  Popularity(DocumentStore store) {
    this.store = store;
    store.watch(MostFollowed.KIND, top::set);
  }

  /** Most followed first. */
  List<Audience> accounts() {
    if (!store.watchersAreCurrent()) {
      return read().accounts();
    }
    if (top.get() == null) {
      top.compareAndSet(null, read());
    }
    return requireNonNull(top.get()).accounts();
  }

  private MostFollowed read() {
    return requireNonNullElse(store.find(MostFollowed.KEY), new MostFollowed(List.of()));
  }

  /**
   * Of some accounts or categories with their counts, the keys of those that only hidden people
   * chose.
   */
  static Set<String> secret(Circle circle, Map<String, Long> counts) {
    int[] few =
        circle.nodes.of(
            counts.keySet().stream().filter(key -> counts.getOrDefault(key, 0L) < FEW).toList());
    int[][] lists = circle.nodes.lists(few, Hop.INCOMING);
    int[] everyone = Arrays.stream(lists).flatMapToInt(Arrays::stream).distinct().toArray();
    IntSet open = new IntOpenHashSet(circle.members(everyone));
    return IntStream.range(0, lists.length)
        .filter(i -> Arrays.stream(lists[i]).noneMatch(open::contains))
        .mapToObj(i -> circle.nodes.key(few[i]))
        .collect(Collectors.toSet());
  }
}
