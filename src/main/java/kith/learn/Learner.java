package kith.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import kith.model.Json;
import kith.model.UserId;
import kith.projection.Sample;
import kith.recommend.Affinities;
import kith.recommend.Forest;
import kith.recommend.GraphCache;
import kith.recommend.Models;
import kith.recommend.Rehearsal;
import kith.recommend.Scorer;
import kith.recommend.StoredModel;
import kith.relations.Catalogue;
import kith.relations.Visibility;
import kith.store.DocumentStore;
import kith.users.Profile;
import kith.users.Profiles;

/** Fits new models from a sample of the graph, and stores each that beats the one in use. */
public record Learner(
    DocumentStore store,
    Profiles profiles,
    Visibility visibility,
    GraphCache cache,
    Models models,
    Sample sample) {
  /** With fewer to learn from, or a fifth of that to judge by, a better score would be luck. */
  private static final int FEWEST_LESSONS = 200;

  /** The sampled users whose lists may feed what others are shown. */
  List<UserId> openUsers() {
    List<String> keys = sample.users();
    Map<String, Profile> found = profiles.load(keys);
    return keys.stream()
        .map(found::get)
        .filter(user -> user != null && Visibility.isOpen(user))
        .map(Profile::id)
        .toList();
  }

  /** Of the categories that a model could cover. Cost: one query. */
  long likes() {
    return new Catalogue(store)
        .mostLiked(Ease.MOST_CATEGORIES).stream().mapToLong(Catalogue.Entry::likes).sum();
  }

  Verdict people(List<UserId> users, Random random, Consumer<String> progress) {
    Lessons lessons = Lessons.gather(store, users, rehearsal(), random, progress);
    // A shortlist with nobody whom the user went on to follow cannot show whom to put first.
    List<Lesson> useful =
        lessons.toLearn().stream().filter(lesson -> !lesson.followed().isEmpty()).toList();
    if (useful.size() < FEWEST_LESSONS) {
      return Verdict.TOO_LITTLE_DATA;
    }
    Forest forest = Booster.forestOf(Booster.fit(useful, progress));
    Verdict verdict =
        Verdict.of(
            useful.size(),
            lessons.toJudge().size(),
            lessons.judge(models.people()),
            lessons.judge(new Scorer(forest)));
    return conclude(verdict, StoredModel.PEOPLE, forest);
  }

  /** With no model in use, the one to beat is popularity. */
  Verdict categories(List<UserId> users, Random random, Consumer<String> progress) {
    progress.accept("learning which categories go together");
    List<Set<String>> toLearn = new ArrayList<>();
    List<HiddenLike> toJudge = new ArrayList<>();
    List<Set<String>> likes = rehearsal().likesOf(users.stream().map(UserId::key).toList());
    for (int i = 0; i < likes.size(); i++) {
      if (Lessons.isJudged(users.get(i)) && likes.get(i).size() > 1) {
        toJudge.add(HiddenLike.of(likes.get(i), random));
      } else if (!likes.get(i).isEmpty()) {
        toLearn.add(likes.get(i));
      }
    }
    List<String> categories = Ease.mostLiked(toLearn);
    if (categories.size() < 2 || toJudge.size() < FEWEST_LESSONS / Lessons.ONE_JUDGED_IN) {
      return Verdict.TOO_LITTLE_DATA;
    }
    Affinities model = Ease.fit(toLearn, categories);
    Affinities inUse = models.categories();
    Verdict verdict =
        Verdict.of(
            toLearn.size(),
            toJudge.size(),
            toJudge.stream()
                .mapToDouble(like -> inUse == null ? like.ndcg(categories) : like.ndcg(inUse))
                .average()
                .orElse(0),
            toJudge.stream().mapToDouble(like -> like.ndcg(model)).average().orElse(0));
    return conclude(verdict, StoredModel.CATEGORIES, model);
  }

  private Rehearsal rehearsal() {
    return new Rehearsal(store, visibility, cache);
  }

  private Verdict conclude(Verdict verdict, String name, Object model) {
    if (verdict.adopts()) {
      String json = new String(Json.bytes(model), UTF_8);
      store.update(
          StoredModel.keyOf(name),
          last -> new StoredModel(name, last == null ? 1 : last.version() + 1, json));
    }
    return verdict;
  }
}
