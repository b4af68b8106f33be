package kith.recommend;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kith.graph.Neighbours.Hop;
import kith.model.Category;
import kith.model.UserId;
import kith.relations.Like;
import kith.relations.Visibility;
import kith.store.DocumentStore;
import org.jspecify.annotations.Nullable;

/**
 * Where one request starts from: the viewer, what they have done, and what they may see. A
 * <em>member</em> is a user whose lists may serve the viewer.
 */
final class Circle {
  /** The newest follows from which walks start. */
  static final int MOST_FOLLOWEES = 200;

  /** The newest liked categories from which walks start. */
  static final int MOST_CATEGORIES = 10;

  final Nodes nodes;
  final int me;
  final Visibility.Sight sight;
  final Ties ties;

  /** The members among the newest followees, newest first. */
  final int[] followees;

  /** The newest categories that the viewer likes. */
  final int[] categories;

  private final DocumentStore store;
  private final Hiding hiding;
  private @Nullable Map<String, Category> names;

  Circle(UserId viewer, DocumentStore store, Visibility visibility, GraphCache cache) {
    this(viewer, store, visibility, cache.nodes(), Hiding.NOTHING);
  }

  Circle(UserId viewer, DocumentStore store, Visibility visibility, Nodes nodes, Hiding hiding) {
    this.nodes = nodes;
    this.hiding = hiding;
    sight = visibility.of(viewer);
    me = nodes.of(viewer.key());
    ties = hiding.ties(me, nodes.ties(me));
    followees = members(Lists.first(MOST_FOLLOWEES, ties.following()));
    categories = Lists.first(MOST_CATEGORIES, ties.liked());
    this.store = store;
  }

  // All that feeds a ranking of people is read through these three.

  int[][] lists(int[] owners, Hop hop) {
    return hiding.lists(owners, hop, nodes.lists(owners, hop));
  }

  int[] summaries(int[] users) {
    return hiding.summaries(users, nodes.summaries(users));
  }

  int[] followers(int[] users) {
    return hiding.followers(users, nodes.followers(users));
  }

  /** How many people each of some users follows. */
  int[] following(int[] users) {
    int[] counts = summaries(users);
    for (int i = 0; i < counts.length; i++) {
      counts[i] = Summary.following(counts[i]);
    }
    return counts;
  }

  Fan likesOf(int[] members) {
    return new Fan(members, nodes.lists(members, Hop.LIKED));
  }

  /** Keeps the members. */
  int[] members(int[] users) {
    int[] summaries = nodes.summaries(users);
    int[] members = new int[users.length];
    int count = 0;
    for (int i = 0; i < users.length; i++) {
      if (Summary.isOpen(summaries[i])
          && !(sight.hasBlocks() && sight.blocks(nodes.key(users[i])))) {
        members[count++] = users[i];
      }
    }
    return Lists.first(count, members);
  }

  /** Names some of the viewer's categories. Cost: one round trip, the first time. */
  List<Category> named(int[] liked) {
    if (names == null) {
      // With the tombstones, in case the viewer has just stopped liking one.
      names =
          store.all(Like.KIND, nodes.key(me)).stream()
              .map(Like::category)
              .collect(Collectors.toMap(Category::key, c -> c));
    }
    Map<String, Category> known = names;
    return nodes.keys(liked).stream().map(key -> requireNonNull(known.get(key))).toList();
  }

  boolean hasEveryFollowee() {
    return ties.following().length <= MOST_FOLLOWEES;
  }
}
