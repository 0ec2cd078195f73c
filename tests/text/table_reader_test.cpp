#include <cmath>
#include <wend/reader.hpp>

#include "transcript.hpp"

using namespace wend::test;
using wend::detail::InstanceInput;

namespace {

std::string read_items(wend::Reader& in) {
  wend::TableReader table(in, {{"weight", "mass kg"}, {"worth", "value | price"}});
  table.require("weight");
  table.require("worth");
  std::string items;
  for (wend::Fields row; !(row = table.next()).empty();)
    items += std::to_string(std::lround(10 * table.number(row, "weight", 0.0, 1e6))) + ':' +
             table.field(row, "worth").text + ' ';
  return items;
}

Transcript items_in(const std::string& text, const InstanceInput::Options& options = {}) {
  return transcript(InstanceInput::from_text(text, options), read_items);
}

}  // namespace

TEST_CASE("columns are found by their names, however the table was saved") {
  for (const std::string text :
       {"weight,worth\n1.5,7\n1200,8", "Value;Mass (kg)\n7;1,5\n;\n8;1.200,0",
        "kg\tvalue\tnote\n1,5\t7\n\n1200\t8\tbig",
        "My items,,\n,,\nid,kg,value\n1,\"1,5\",7 # light\n2,\"1,200.0\",8,,", "# kg value\n1.5   7\n// more\n1200  8",
        ",name,kg,price,value\n0,\"a \"\"b\"\", c\",1.5,0,7\n1,Item #2,1200,0,8"}) {
    CAPTURE(text);
    CHECK(items_in(text) == Transcript{"15:7 12000:8 "});
  }
  CHECK(items_in("kg,value\n1,7\n\nSecond bag\nvalue,kg\n8,2") == Transcript{"10:7 ", "20:8 "});
  CHECK(items_in("kg,value\n1,7\n\nvalue,kg\n8,2") == Transcript{"10:7 ", "20:8 "});
}

TEST_CASE("a column that is unknown, missing or there twice is refused by name, and the option settles it") {
  const auto error = [](const std::string& text) { return items_in(text).at(0); };
  CHECK(error("kg,value,count\n1,7,2").starts_with("1:10: the column 'count' is not known"));
  CHECK(error("Masse,Wert\n1,7").starts_with("1:1: there is no column weight among 'Masse', 'Wert'"));
  CHECK(error("kg,mass,value\n1,2,7").starts_with("1:4: both 'kg' and 'mass'"));
  CHECK(error("kg,value\n1,7,2").starts_with("2:1: expected 2 columns"));
  CHECK(items_in("kg,value,count\n1,7,2", {{"columns", "ignore:count"}}) == Transcript{"10:7 "});
  CHECK(items_in("Masse,Wert\n1,7", {{"columns", "weight:masse,worth:2"}}) == Transcript{"10:7 "});
  CHECK(items_in("7 x 1", {{"columns", "weight:3,worth:1"}}) == Transcript{"10:7 "});
}
