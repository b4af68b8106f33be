package kith.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import kith.model.UserId;
import kith.relations.Mirror;
import org.junit.jupiter.api.Test;

class LayoutTest {
  /** Stored data depends on these bytes. */
  @Test
  void aPackedDocumentFollowsItsVersionItsPlacesAndAZero() {
    var mirror = new Mirror(new UserId("a"), new UserId("b"), 3, null, true, false);
    byte[] stored =
        HexFormat.of()
            .parseHex("0000000000000007" + "010a6c007ffffffffffffffe" + "00" + "0161016203000100");

    byte[] value = Layout.value(List.of(Layout.place("l", 1)), Mirror.KIND, mirror);
    Layout.stamp(value, 7);

    assertThat(value).isEqualTo(stored);
    assertThat(Layout.documentIn(Mirror.KIND, stored)).isEqualTo(mirror);
  }
}
