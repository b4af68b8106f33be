package kith.transfer;

import static kith.testing.Client.json;
import static kith.testing.Client.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.testing.Stores;
import kith.testing.TestKith;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag(Stores.EVERY_BACK_END)
class ImportTest {
  @AutoClose final TestKith kith = new TestKith();

  private static List<Integer> counts(JsonNode report) {
    return Stream.of("read", "added", "existing", "refused")
        .map(name -> report.get(name).asInt())
        .toList();
  }

  private String username(String id) {
    return kith.get(user(id)).get("username").asText();
  }

  @Test
  void badRowsAreNamedTheRestLoadsAndASecondRunAddsNothing() {
    kith.load("blocks", "user,other\nzed,ann\n");
    String file = "follower,followee\nann,bob\nann,ann\nann,zed\nshort\nann,bob\nbob,cy\n";

    JsonNode first = kith.load("follows", file);

    assertThat(counts(first)).containsExactly(6, 2, 1, 3);
    assertThat(first.get("errors").findValuesAsText("line")).containsExactly("3", "4", "5");
    assertThat(first.at("/errors/1/detail").asText()).contains("block");
    assertThat(counts(kith.load("follows", file))).containsExactly(6, 0, 3, 3);
    kith.settle();
    assertThat(kith.ids(user("bob", "followers"))).containsExactly("ann");
    kith.assertVerified();
  }

  @Test
  void aUserWithHundredsOfFollowsAndFollowersIsCountedOnce() {
    String rows =
        IntStream.range(0, 260)
            .mapToObj(i -> "ann,u%d\nu%d,ann\n".formatted(i % 250, i % 250))
            .collect(Collectors.joining());

    assertThat(counts(kith.load("follows", "follower,followee\n" + rows)))
        .containsExactly(520, 500, 20, 0);

    kith.settle();
    JsonNode stats = kith.get(user("ann", "stats"));
    assertThat(stats.get("following").asInt()).isEqualTo(250);
    assertThat(stats.get("followers").asInt()).isEqualTo(250);
    kith.assertVerified();
  }

  @Test
  void onlyTheFirstThousandErrorsAreListed() {
    JsonNode report = kith.load("follows", "follower,followee\n" + "ann,ann\n".repeat(1_500));
    assertThat(counts(report)).containsExactly(1_500, 0, 0, 1_500);
    assertThat(report.get("errors")).hasSize(1_000);
    assertThat(report.at("/errors/999/line").asInt()).isEqualTo(1_001);
  }

  @Test
  void aFutureTimeDoesNotPinAFollow() {
    kith.load("follows", "follower,followee,since\nann,bob,2027-06-01\n");
    kith.create("cy");
    kith.put("ann", "following", "cy");
    assertThat(kith.ids(user("ann", "following"))).containsExactly("cy", "bob");
  }

  @Test
  void anUnknownUserGetsTheirIdAsUsernameOrASuffixedOne() {
    kith.call("PUT", user("1"), "{'username':'ann'}").expect(201);
    kith.follows("ann>bob", "Bob>BOB", "bOb>bob");
    assertThat(username("ann")).isEqualTo("ann-2");
    assertThat(
            Stream.of("bob", "Bob", "BOB", "bOb").map(id -> username(id).toLowerCase(Locale.ROOT)))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("bob"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"users follows blocks", "blocks follows users", "follows users blocks"})
  void filesLoadToTheSameResultInAnyOrder(String order) {
    Map<String, String> files =
        Map.of(
            "users", "id,username,private\n1,2,true\n3,4,false\n2,two,\n",
            "follows", "follower,followee\n2,1\n3,1\n4,1\n",
            "blocks", "user,other\n1,3\n");
    Arrays.stream(order.split(" ", -1)).forEach(kind -> kith.load(kind, files.get(kind)));
    kith.settle();
    assertThat(Stream.of("1", "2", "3", "4").map(this::username))
        .containsExactly("2", "two", "4", "4-2");
    assertThat(kith.ids(user("1", "followers"))).containsExactlyInAnyOrder("2", "4");
    kith.assertVerified();
  }

  @Test
  void aUsersRowKeepsWhatItDoesNotGiveAndPublishesNoOtherColumn() {
    kith.call("PUT", user("1"), "{'username':'ann','name':'Ann','private':true,'bio':'hi'}")
        .expect(201);
    JsonNode report =
        kith.load(
            "users",
            "id,name,surname,password_hash,extra\n1,,Ash,secret,\"{\"\"city\"\":\"\"Oslo\"\"}\"\n");
    assertThat(report.get("skipped")).isEqualTo(json("['password_hash']"));
    assertThat(kith.get(user("1")))
        .isEqualTo(
            json(
                "{'id':'1','username':'ann','name':'Ann','surname':'Ash','private':true,'discoverable':true,'bio':'hi','city':'Oslo'}"));
  }

  @Test
  void aUsersRowIsRefusedForATakenNameOrASecretInExtra() {
    String file =
        """
        {"id": 1, "username": "ann"}
        {"id": 2, "username": "ANN"}
        {"id": 3, "username": "cy", "extra": {"password": "x"}}
        {"id": 4, "username": "di", "extra": {"email": "x"}}
        {"id": 1, "username": "ann"}
        {"id": "ann"}
        """;
    JsonNode report = kith.load("users", file);
    assertThat(counts(report)).containsExactly(6, 2, 1, 3);
    assertThat(report.at("/errors/0/detail").asText()).contains("is taken");
    assertThat(counts(kith.load("users", file))).containsExactly(6, 0, 3, 3);
  }

  @Test
  void theFirstRowGetsANameInWhateverOrderTheStoreTakesBatches() {
    kith.store.inject(
        (batches, proceed) -> {
          if (batches.size() == 1) {
            return proceed.get();
          }
          BitSet lost = new BitSet();
          for (int i = batches.size() - 1; i >= 0; i--) {
            lost.set(i, !kith.store.commit(batches.get(i)));
          }
          return lost;
        });

    JsonNode report = kith.load("users", "id,username\n1,ann\n2,ANN\n3,Ann\n");

    assertThat(report.get("errors").findValuesAsText("line")).containsExactly("3", "4");
    assertThat(username("1")).isEqualTo("ann");
  }

  @Test
  void theLimitRefusesAUsersLastFollows() throws IOException {
    try (var strict = new TestKith(Map.of("KITH_MOST_FOLLOWS", "2"))) {
      JsonNode report = strict.load("follows", "follower,followee\nann,zed\nann,cy\nann,bob\n");

      assertThat(report.get("errors").findValuesAsText("line")).containsExactly("4");
      assertThat(report.at("/errors/0/detail").asText()).contains("the limit");
    }
  }

  @Test
  void aRefusedFileOrKindIsAProblem() {
    assertThat(kith.call("POST", "/v1/import/likes", "user,post\na,b\n").problem(400))
        .contains("post-likes");
    assertThat(kith.call("POST", "/v1/import/friends", "a,b\n").problem(404)).contains("follows");
  }
}
