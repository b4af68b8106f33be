package kith.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import kith.graph.Neighbours.Hop;
import kith.model.UserId;
import kith.paging.Page;
import kith.paging.PageRequest;
import kith.paging.RankedPage;
import kith.relations.Visibility;
import kith.store.DocumentStore;

/** People who follow and like what a user does, whether or not the user follows them. */
public final class SimilarPeople {
  private static final int SHORTLIST = 100;

  /** Likes say less about a person than follows do. */
  private static final double CATEGORY_WEIGHT = 0.3;

  private final DocumentStore store;
  private final Visibility visibility;
  private final GraphCache cache;

  public SimilarPeople(DocumentStore store, Visibility visibility, GraphCache cache) {
    this.store = store;
    this.visibility = visibility;
    this.cache = cache;
  }

  public Page<SuggestedPerson> page(UserId viewer, PageRequest request) {
    var page = new RankedPage<SuggestedPerson>("similar/" + viewer, request);
    Circle circle = new Circle(viewer, store, visibility, cache);
    List<Ranker.Chosen> shortlist = shortlist(circle, page);
    int[] nodes = shortlist.stream().mapToInt(chosen -> chosen.ranked().node()).toArray();
    int[][] following = circle.nodes.lists(nodes, Hop.FOLLOWING);
    int[][] liked = circle.nodes.lists(nodes, Hop.LIKED);

    List<Likeness> people = new ArrayList<>();
    for (int i = 0; i < nodes.length; i++) {
      int[] shared = common(circle.followees, following[i]);
      int[] categories = common(circle.ties.liked(), liked[i]);
      double score =
          likeness(shared.length, circle.followees.length, following[i].length)
              + CATEGORY_WEIGHT
                  * likeness(categories.length, circle.ties.liked().length, liked[i].length);
      if (score > 0) {
        boolean exact =
            circle.followees.length == circle.ties.following().length
                && Lists.isWhole(following[i]);
        Facts facts = shortlist.get(i).facts();
        Reason reason =
            shared.length == 0
                ? Reason.sharedCategories(circle.named(categories))
                : Reason.bothFollow(shared.length, exact, shared, circle);
        people.add(
            new Likeness(facts.profile().id(), new SuggestedPerson(facts.chunk(), score, reason)));
      }
    }
    people.sort(
        Comparator.comparingDouble((Likeness each) -> -each.item().score())
            .thenComparing(each -> each.user().value()));
    people.forEach(each -> page.offer(each.user().key(), each::item));
    return page.build();
  }

  private record Likeness(UserId user, SuggestedPerson item) {}

  /** In the order of mine. Theirs are sorted. */
  private static int[] common(int[] mine, int[] theirs) {
    return Arrays.stream(mine).filter(node -> Lists.contains(theirs, node)).toArray();
  }

  /** The share of mine that they have too, marked down gently for all else that they have. */
  private static double likeness(int shared, int mine, int theirs) {
    return shared == 0 ? 0 : (double) shared / mine * Math.pow((double) shared / theirs, 0.25);
  }

  private List<Ranker.Chosen> shortlist(Circle circle, RankedPage<SuggestedPerson> page) {
    Exclusions exclusions = Exclusions.forSimilar(circle);
    try (Evidence evidence = cache.table(circle.nodes)) {
      Walk walk = new Walk(circle, evidence);
      walk.sharedFollows();
      walk.sharedCategories();
      evidence.total(exclusions.known());
      return new Ranker(circle, evidence)
          .best(
              SHORTLIST + page.wanted(),
              UnaryOperator.identity(),
              chosen ->
                  chosen.ranked().isOpen()
                      && !page.has(chosen.key())
                      && exclusions.admits(chosen.ranked().node(), chosen.facts()));
    }
  }
}
