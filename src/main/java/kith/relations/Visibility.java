package kith.relations;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.model.KithException;
import kith.model.Text;
import kith.model.UserId;
import kith.store.CacheUse;
import kith.store.DocumentStore;
import kith.users.Profile;
import kith.users.Profiles;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for who may see whom and what. Every profile, list, suggestion and reason passes
 * through a {@link Sight} last, whatever cache it came from.
 */
public final class Visibility {
  private final DocumentStore store;
  private final Profiles profiles;
  private final Blocks blocks;

  public Visibility(DocumentStore store, Profiles profiles) {
    this.store = store;
    this.profiles = profiles;
    this.blocks = new Blocks(store);
  }

  /** Good for one request. Fails if the viewer is an unknown user. */
  public Sight of(Viewer viewer) {
    if (viewer instanceof Viewer.Member member) {
      return new Sight(false, profiles.require(member.id()), blocks.of(member.id()));
    }
    return new Sight(viewer instanceof Viewer.Server, null, Blocks.Of.NONE);
  }

  /** Caches what the rule needs to know of the users with these keys. */
  public void warm(List<String> keys) {
    profiles.inOrder(keys);
    blocks.warm(keys);
  }

  public CacheUse cacheUse() {
    return blocks.cacheUse();
  }

  public Sight of(UserId user) {
    return of(new Viewer.Member(user));
  }

  /** Whether a user's lists and likes may feed and explain what others are shown, blocks aside. */
  public static boolean isOpen(Profile user) {
    return user.status() == Profile.Status.ACTIVE && !user.isPrivate();
  }

  /** What one viewer may see. */
  public final class Sight {
    private final boolean everything;
    private final @Nullable Profile viewer;
    private final Blocks.Of blocked;

    private Sight(boolean everything, @Nullable Profile viewer, Blocks.Of blocked) {
      this.everything = everything;
      this.viewer = viewer;
      this.blocked = blocked;
    }

    /** Whether the user, their profile and their stats may be shown. */
    public boolean sees(Profile user) {
      return exists(user) && !(blocked.any() && blocked.hides(user.id().key()));
    }

    /** As {@link #sees}, for the two places that show a blocker whom they block. */
    boolean seesAsBlocker(Profile user) {
      return sees(user) || (exists(user) && blocked.blocking().contains(user.id().key()));
    }

    private boolean exists(Profile user) {
      return switch (user.status()) {
        case ACTIVE -> true;
        case SUSPENDED -> isInsider(user);
        case ERASING, ERASED -> false;
      };
    }

    /** Whether the viewer is the user or the server, who alone see the email address. */
    public boolean isInsider(Profile user) {
      return everything || (viewer != null && viewer.id().equals(user.id()));
    }

    /** Whether the user's posts, lists and likes may be shown. */
    public boolean seesListsOf(Profile user) {
      return seesListsOf(List.of(user)).get(0);
    }

    /** The same for many, of whom some may not exist. Cost: one round trip, if any is private. */
    public BitSet seesListsOf(List<? extends @Nullable Profile> users) {
      BitSet seen = new BitSet();
      Map<Integer, Profile> guarded = new LinkedHashMap<>(0);
      for (int i = 0; i < users.size(); i++) {
        Profile user = users.get(i);
        if (user != null && sees(user)) {
          if (!user.isPrivate() || isInsider(user)) {
            seen.set(i);
          } else {
            guarded.put(i, user);
          }
        }
      }
      if (viewer != null && !guarded.isEmpty()) {
        var rows = Relationship.read(store, viewer, List.copyOf(guarded.values())).iterator();
        guarded.keySet().forEach(i -> seen.set(i, rows.next().following()));
      }
      return seen;
    }

    /** The user who is looking, unless that is the server or a stranger. */
    public @Nullable Profile viewer() {
      return viewer;
    }

    /** False for most viewers, who then need not ask {@link #blocks} of anyone. */
    public boolean hasBlocks() {
      return blocked.any();
    }

    /** Whether a block stands between the viewer and the user with this key. */
    public boolean blocks(String key) {
      return blocked.any() && blocked.hides(key);
    }

    public Profile require(UserId id) {
      Profile user = profiles.find(id);
      if (user == null || !sees(user)) {
        throw Profiles.unknown(id);
      }
      return user;
    }

    public Profile requireLists(UserId id) {
      Profile user = require(id);
      if (!seesListsOf(user)) {
        throw KithException.notFound(
            "user " + Text.quote(id.value()) + " is private; only their followers see this list");
      }
      return user;
    }
  }
}
