#include "wend/engine/catalog.hpp"

namespace wend::detail {

std::vector<NamedEncoding> encodings(const Instance& instance) {
  const EncodingFacts facts = instance.encoding_facts();
  const char* const no_fields = facts.has_fields ? "" : "there is no list of fields; add `fields()`";
  const char* const no_ranks = facts.has_fields && facts.ranks == 0
                                   ? "this instance has too many possible states to number in 63 bits"
                                   : no_fields;
  std::vector<NamedEncoding> all{{"text", Encoding::text, ""},
                                 {"bytes", Encoding::bytes, ""},
                                 {"packed", Encoding::packed, no_fields},
                                 {"ranked", Encoding::ranked, no_ranks}};
  if (facts.own_name != nullptr) all.push_back({facts.own_name, Encoding::own, ""});
  return all;
}

}  // namespace wend::detail
