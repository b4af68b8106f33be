package kith.relations;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kith.model.Micros;
import kith.store.CountedWriter;
import kith.store.DocumentStore;
import kith.store.Key;
import kith.store.Stored;
import kith.users.Profile;
import kith.users.Profiles;
import org.jspecify.annotations.Nullable;

/** The only writer of pair records. One edit and a million take the same path. */
public final class PairWriter {
  private final DocumentStore store;
  private final Profiles profiles;
  private final Mirrors mirrors;
  private final Clock clock;
  private final long mostFollows;
  private final CountedWriter<Tally, Pair> writer;

  public PairWriter(DocumentStore store, Profiles profiles, long mostFollows, Clock clock) {
    this.mostFollows = mostFollows;
    this.store = store;
    this.profiles = profiles;
    this.mirrors = new Mirrors(store);
    this.clock = clock;
    writer = CountedWriter.ofSmall(store, Tally.KIND, PairWriter::recount);
  }

  /**
   * Cost: four round trips, and one sync. The other side's record is read only once: if it changes
   * meanwhile, its {@code cuts} overrule this write.
   */
  void write(List<PairEdit> edits) {
    write(edits, other -> true);
  }

  /** Reads the other side's record only where the other's key passes a test. */
  void write(List<PairEdit> edits, Predicate<String> mayObject) {
    List<PairEdit> contested =
        edits.stream().filter(edit -> mayObject.test(edit.key().name())).toList();
    var reverses = store.readMany(contested.stream().map(PairEdit::reverseKey).toList());
    for (int i = 0; i < contested.size(); i++) {
      contested.get(i).theirs = Stored.valueOf(reverses.get(i));
    }
    long now = Micros.now(clock);
    for (PairEdit edit : edits) {
      edit.now = now;
      edit.mostFollows = mostFollows;
    }
    writer.apply(edits);
  }

  /** Blanks each of these records that passes a test as it now stands. */
  void erase(List<Key<Pair>> keys, Predicate<Pair> test) {
    long now = Micros.now(clock);
    writer.apply(keys.stream().map(key -> new Blanking(key, test, now)).toList());
  }

  private record Blanking(Key<Pair> key, Predicate<Pair> test, long now)
      implements CountedWriter.Edit<Tally, Pair> {
    @Override
    public @Nullable Pair apply(@Nullable Pair current, @Nullable Tally tally) {
      return current == null || current.tombstone() || !test.test(current)
          ? null
          : Pair.blank(current.user(), current.other(), current.otherCreated())
              .withVersion(Tally.nextVersion(tally, now));
    }
  }

  /** The keys of those among some users who have ever ended someone's follow. */
  Set<String> haveCut(Collection<String> users) {
    return store.existing(users.stream().sorted().map(Tally.KIND::key).toList()).stream()
        .filter(Tally::hasCut)
        .map(tally -> tally.user().key())
        .collect(Collectors.toSet());
  }

  /**
   * Writes, then brings the other side's record and both mirrors up to date, so that the outcome
   * shows at once. That is done for a repeat too, which may follow an attempt that failed halfway.
   */
  void writeAndShow(List<PairEdit> edits) {
    write(edits);
    List<PairEdit> reverses =
        edits.stream()
            .filter(edit -> edit.theirs != null && edit.theirs.follow() != null)
            .map(edit -> new PairEdit(edit.other, edit.me, Rules::resolve))
            .toList();
    write(reverses);
    mirrors.hurry(
        Stream.concat(edits.stream(), reverses.stream())
            .map(PairEdit::result)
            .filter(Objects::nonNull)
            .toList());
  }

  /**
   * For records that have changed: stores the end or the grant of any follow, in either direction,
   * that the two records or the target's profile now imply.
   */
  public void resolve(List<Pair> records) {
    Set<String> cutters =
        haveCut(
            records.stream()
                .filter(Pair::following)
                .map(p -> p.other().key())
                .collect(Collectors.toSet()));
    List<Pair> changed =
        records.stream()
            .filter(
                p -> p.hasRuled() || p.mayBeOverruled(null) || cutters.contains(p.other().key()))
            .toList();
    var reverses = store.readMany(changed.stream().map(Pair::reverseKey).toList());
    List<Pair> doubtful = new ArrayList<>();
    for (int i = 0; i < changed.size(); i++) {
      Pair pair = changed.get(i);
      Pair reverse = Stored.valueOf(reverses.get(i));
      if (pair.mayBeOverruled(reverse)) {
        doubtful.add(pair);
      }
      if (reverse != null && reverse.mayBeOverruled(pair)) {
        doubtful.add(reverse);
      }
    }
    // Past the cache: another instance may just have made the target public.
    Map<String, Profile> people =
        profiles.load(
            doubtful.stream()
                .flatMap(p -> Stream.of(p.user().key(), p.other().key()))
                .distinct()
                .toList());
    List<PairEdit> edits = new ArrayList<>();
    for (Pair pair : doubtful) {
      Profile me = people.get(pair.user().key());
      Profile other = people.get(pair.other().key());
      if (me != null && other != null) {
        edits.add(new PairEdit(me, other, Rules::resolve));
      }
    }
    write(edits);
  }

  private static Tally recount(@Nullable Tally counter, @Nullable Pair before, Pair after) {
    int more = Boolean.compare(after.following(), before != null && before.following());
    return Tally.orZero(counter, after.user()).after(after.version(), more, after.cuts() > 0);
  }
}
