package kith.learn;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import kith.model.UserId;
import kith.recommend.Rehearsal;
import kith.recommend.Scorer;
import kith.store.DocumentStore;
import org.jspecify.annotations.Nullable;

/**
 * Shortlists to learn from, and to judge by. No user is in both. Their number, and the edges that
 * they may read, are bounded whatever the graph's size. Where users or edges run out first, the
 * same users are gone over in several rounds.
 */
record Lessons(List<Lesson> toLearn, List<Lesson> toJudge) {
  private static final int MOST_LESSONS = 10_000;
  private static final int MOST_ROUNDS = 5;
  private static final long MOST_EDGES = 4_000_000;

  /** The rest is for later rounds, which go over the same users and so need few new lists. */
  private static final long MOST_EDGES_AT_FIRST = 3_000_000;

  private static final long MOST_OWN_FOLLOWS = 300_000;
  static final int ONE_JUDGED_IN = 5;

  /** Deeper than a first page looks, as later pages do. */
  private static final int SHORTLIST = 80;

  static Lessons gather(
      DocumentStore store,
      List<UserId> sample,
      Rehearsal rehearsal,
      Random random,
      Consumer<String> progress) {
    var follows = new HiddenFollows(store, random);
    List<UserId> users = new ArrayList<>();
    for (long read = 0; users.size() < sample.size() && read < MOST_OWN_FOLLOWS; ) {
      progress.accept("reading the follows of " + users.size() + " users");
      UserId user = sample.get(users.size());
      read += follows.add(user.key());
      users.add(user);
    }
    var lessons = new Lessons(new ArrayList<>(), new ArrayList<>());
    int reached = users.size();
    for (int round = 0; round < MOST_ROUNDS && reached > 0; round++) {
      HiddenFollows.Choice choice = follows.choose(round);
      rehearsal.hideOnly(choice.hidden());
      long budget = round == 0 ? MOST_EDGES_AT_FIRST : MOST_EDGES;
      int i = 0;
      for (; i < reached && lessons.size() < MOST_LESSONS && rehearsal.edgesRead() < budget; i++) {
        Set<String> theirs = choice.hidden().get(users.get(i).key());
        Set<String> admirers = choice.unprompted().getOrDefault(users.get(i).key(), Set.of());
        if (theirs != null) {
          progress.accept("building shortlists: " + lessons.size() + " of at most " + MOST_LESSONS);
          (isJudged(users.get(i)) ? lessons.toJudge : lessons.toLearn)
              .add(Lesson.of(rehearsal.shortlistOf(users.get(i), admirers, SHORTLIST), theirs));
        }
      }
      reached = lessons.size() < MOST_LESSONS ? i : 0;
    }
    return lessons;
  }

  /** By the user alone, so that no earlier model has learned from those who judge it. */
  static boolean isJudged(UserId user) {
    return Math.floorMod(HashCommon.murmurHash3(user.key().hashCode()), ONE_JUDGED_IN) == 0;
  }

  private int size() {
    return toLearn.size() + toJudge.size();
  }

  /** The mean NDCG@10 on the users who were kept apart. */
  double judge(@Nullable Scorer model) {
    return toJudge.stream().mapToDouble(lesson -> lesson.ndcg(model)).average().orElse(0);
  }
}
