#include "problems/all_keys.hpp"

#include <wend/plugin.hpp>

namespace {

struct AllKeys : wend::problems::AllKeys {
  using wend::problems::AllKeys::AllKeys;

  auto fields() const {
    return wend::fields(wend::bits(&State::keys, key_count()), wend::field(&State::cell, 0, grid().size() - 1));
  }

  static AllKeys read(wend::Reader& in) {
    return AllKeys(in.grid("grid", ".#@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"));
  }
};

}  // namespace

WEND_PLUGIN(AllKeys, "all-keys", "Collect every key of a maze with locks in the fewest steps");
