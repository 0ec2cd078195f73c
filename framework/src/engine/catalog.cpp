#include "wend/engine/catalog.hpp"

namespace wend::detail {

std::vector<NamedEncoding> encodings(const Instance& instance) {
  constexpr const char* no_fields = "there is no list of fields; add `fields()`";
  constexpr const char* too_many = "this instance has too many possible states to number in 63 bits";
  const EncodingFacts facts = instance.encoding_facts();
  const char* const no_ranks = facts.field_ranks == 0 ? too_many : "";
  std::vector<NamedEncoding> all{{"text", Encoding::text, ""},
                                 {"bytes", Encoding::bytes, ""},
                                 {"packed", Encoding::packed, facts.has_fields ? "" : no_fields},
                                 {"ranked", Encoding::ranked, facts.has_fields ? no_ranks : no_fields}};
  for (std::size_t i = 0; i < facts.own.size(); ++i)
    all.push_back({facts.own[i].name, own_encoding(i), facts.own[i].ranks == 0U ? too_many : ""});
  return all;
}

}  // namespace wend::detail
