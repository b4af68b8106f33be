package kith.relations;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kith.store.CountedWriter;
import kith.store.DocumentStore;
import kith.store.Key;
import org.jspecify.annotations.Nullable;

/** Writes mirrors with the follower counts beside them. A mirror never goes back in version. */
public final class Mirrors {
  private final CountedWriter<Audience, Mirror> writer;

  public Mirrors(DocumentStore store) {
    writer = CountedWriter.ofSmall(store, Audience.KIND, Mirrors::recount);
  }

  /**
   * For the projector, once the graph has these records. It rewrites a mirror of the same version,
   * since caches take that write as the sign that the graph has caught up.
   */
  public void project(List<Pair> pairs) {
    write(pairs, true);
  }

  /** For a write that must show before its reply, ahead of the projector. */
  void hurry(List<Pair> pairs) {
    write(pairs, false);
  }

  private void write(List<Pair> pairs, boolean rewrite) {
    writer.apply(pairs.stream().map(Mirror::of).map(m -> new Copy(m.key(), m, rewrite)).toList());
  }

  private record Copy(Key<Mirror> key, Mirror mirror, boolean rewrite)
      implements CountedWriter.Edit<Audience, Mirror> {
    @Override
    public @Nullable Mirror apply(@Nullable Mirror current, @Nullable Audience counter) {
      boolean newer = current == null || mirror.version() > current.version();
      return newer || (rewrite && mirror.version() == requireNonNull(current).version())
          ? mirror
          : null;
    }
  }

  private static Audience recount(
      @Nullable Audience counter, @Nullable Mirror before, Mirror after) {
    Audience audience = Audience.orZero(counter, after.user());
    int more = Boolean.compare(after.following(), before != null && before.following());
    return new Audience(audience.user(), audience.followers() + more, audience.points());
  }
}
