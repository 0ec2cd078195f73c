#pragma once

#include <functional>
#include <string>
#include <utility>

#include "wend/search/search.hpp"

namespace wend::detail {

/// While one lives, progress is told as the states that a table has reached.
class TableProgress {
 public:
  TableProgress(Search& search, const std::string& what) : budget_(search.budget), usual_(budget_.on_progress()) {
    if (!usual_) return;
    budget_.on_progress() = [what, listener = search.request.listener](const Stats& stats) {
      listener->activity(std::to_string(static_cast<long>(stats.seconds)) + " s: building " + what + ", " +
                         std::to_string(stats.stored) + " states reached");
    };
  }
  ~TableProgress() { budget_.on_progress() = std::move(usual_); }
  TableProgress(const TableProgress&) = delete;
  TableProgress& operator=(const TableProgress&) = delete;

 private:
  Budget& budget_;
  std::function<void(const Stats&)> usual_;
};

}  // namespace wend::detail
