package kith.recommend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.feeds.Head;
import kith.model.Category;
import kith.posts.PostKey;
import kith.posts.Reaction;
import kith.posts.Reactor;
import kith.posts.ShownPost;
import kith.store.DocumentStore;
import kith.store.Key;
import kith.store.Listing;

/**
 * Finds why posts are suggested. A followee's like is named whenever there is one, however old it
 * is and however many the viewer follows.
 */
final class PostExplainer {
  private final DocumentStore store;
  private final Circle circle;
  private final PostCandidates candidates;
  private final Set<String> myCategories;

  /** The followees who are known to like each post that has been asked about. */
  private final Map<PostKey, Set<String>> likers = new HashMap<>();

  /** The followees who may have likes that no head shows. */
  private final Set<String> unread;

  private final boolean followsMuted;

  PostExplainer(DocumentStore store, Circle circle, Set<String> muted, PostCandidates candidates) {
    this.store = store;
    this.circle = circle;
    this.candidates = candidates;
    myCategories = new HashSet<>(circle.nodes.keys(circle.ties.liked()));
    unread = new LinkedHashSet<>(circle.nodes.keys(circle.ties.following()));
    followsMuted = unread.removeAll(muted);
    for (Head head : candidates.likes) {
      if (!head.more()) {
        unread.remove(head.owner());
      }
    }
  }

  private Set<String> likersOf(PostKey post) {
    return likers.computeIfAbsent(post, candidates::likersOf);
  }

  /**
   * In the posts' order, leaving out any for which there is no reason that the viewer may be told.
   */
  Map<ShownPost, Reason> explain(List<ShownPost> posts) {
    lookForLikes(
        posts.stream()
            .filter(post -> post.stats().likes() > 0 && likedBy(post).length == 0)
            .toList());
    Map<ShownPost, Reason> reasons = new LinkedHashMap<>();
    for (ShownPost post : posts) {
      int[] via = likedBy(post);
      List<Category> shared = via.length > 0 ? List.of() : sharedCategories(post);
      if (via.length > 0) {
        boolean exact = (unread.isEmpty() && !followsMuted) || via.length == post.stats().likes();
        reasons.put(post, Reason.likedBy(via.length, exact, via, circle));
      } else if (!shared.isEmpty()) {
        reasons.put(post, Reason.sharedCategories(shared));
      } else if (post.stats().likes() >= Popularity.FEW
          || circle.members(circle.nodes.of(allLikers(post))).length > 0) {
        reasons.put(post, Reason.popular(post.stats().likes()));
      }
    }
    return reasons;
  }

  private int[] likedBy(ShownPost post) {
    return circle.members(circle.nodes.of(List.copyOf(likersOf(post.at()))));
  }

  /** For each post it reads the fewer: its likes, or the unread followees' reactions to it. */
  private void lookForLikes(List<ShownPost> posts) {
    List<Key<Reaction>> keys = new ArrayList<>();
    for (ShownPost post : posts) {
      if (post.stats().likes() < unread.size()) {
        allLikers(post).stream().filter(unread::contains).forEach(likersOf(post.at())::add);
      } else {
        unread.forEach(followee -> keys.add(Reaction.keyOf(followee, post.at())));
      }
    }
    store.existing(keys).stream()
        .filter(Reaction::liked)
        .forEach(like -> likersOf(like.post()).add(like.user().key()));
  }

  private List<String> allLikers(ShownPost post) {
    return Listing.names(store.positions(Reactor.LIKERS, post.at().partition()));
  }

  /** Those of a post's categories that the viewer likes, or else that their followees do. */
  private List<Category> sharedCategories(ShownPost post) {
    List<Category> mine =
        post.categories().stream().filter(each -> myCategories.contains(each.key())).toList();
    return mine.isEmpty()
        ? post.categories().stream()
            .filter(each -> candidates.followeeCategories.contains(each.key()))
            .toList()
        : mine;
  }
}
