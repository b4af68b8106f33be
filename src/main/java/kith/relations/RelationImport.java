package kith.relations;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import kith.model.Category;
import kith.store.DocumentStore;
import kith.users.Profile;
import kith.users.Profiles;
import org.jspecify.annotations.Nullable;

/** Writes relationships in bulk, as ordinary records and by the ordinary rules. */
public final class RelationImport {
  /** A row on its way to the ledger. */
  public interface Pending {
    /** Once written: whether the row was new. Throws a {@link KithException} if it was refused. */
    boolean added();
  }

  /** How many rows to write together, and on how many threads. */
  public record Slicing(int rows, int writers) {}

  private final DocumentStore store;
  private final PairWriter pairs;
  private final Likes likes;

  public RelationImport(DocumentStore store, PairWriter pairs, Likes likes) {
    this.store = store;
    this.pairs = pairs;
    this.likes = likes;
  }

  /** Makes loads of rows among some people, and looks each of those up once for all the loads. */
  public Supplier<Load> among(List<Profile> people) {
    Set<String> cutters = pairs.haveCut(people.stream().map(person -> person.id().key()).toList());
    return () -> new Load(cutters);
  }

  /**
   * On the embedded store, small slices stay in the processor's cache, and their writers share
   * syncs. A remote store finds its pace within each slice, so there they are long and few.
   */
  public Slicing slicing() {
    return store.isShared() ? new Slicing(20_000, 4) : new Slicing(2_000, 8);
  }

  /** Runs the loads of so many rows. */
  public void inBulk(int rows, Runnable loads) {
    store.inBulk(rows, loads);
  }

  /** Rows that are written together. Give one user's rows together. Times are in microseconds. */
  public final class Load {
    private final Set<String> cutters;
    private final List<PairEdit> plain = new ArrayList<>();
    private final List<PairEdit> blocks = new ArrayList<>();
    private final List<Likes.Edit> liked = new ArrayList<>();

    private Load(Set<String> cutters) {
      this.cutters = cutters;
    }

    public Pending follow(
        Profile user, Profile other, @Nullable Long since, @Nullable String source) {
      return add(plain, new PairEdit(user, other, Rules.importFollow(since, source)));
    }

    public Pending block(Profile user, Profile other) {
      return add(blocks, new PairEdit(user, other, Rules::block));
    }

    public Pending mute(Profile user, Profile other) {
      return add(plain, new PairEdit(user, other, Rules::mute));
    }

    private static Pending add(List<PairEdit> edits, PairEdit edit) {
      return unlessDeleted(
          edit.me,
          edit.other,
          () -> {
            edits.add(edit);
            return edit::changed;
          });
    }

    private static Pending unlessDeleted(Profile user, Profile other, Supplier<Pending> row) {
      if (user.isGone() || other.isGone()) {
        return () -> {
          throw Profiles.beingErased((user.isGone() ? user : other).id());
        };
      }
      return row.get();
    }

    public Pending like(Profile user, Category category, @Nullable Long since) {
      Likes.Edit edit =
          likes
          .new Edit(user.id(), category, true, now -> since == null ? null : Math.min(since, now));
      return unlessDeleted(
          user,
          user,
          () -> {
            liked.add(edit);
            return () -> edit.changed;
          });
    }

    public void write() {
      // Only someone who has cut another can stand in the way of an imported follow.
      pairs.write(plain, cutters::contains);
      pairs.writeAndShow(blocks);
      likes.write(liked);
    }
  }
}
