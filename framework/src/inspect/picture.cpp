// Each state's `picture_cell` lies in the picture.

#include "audit.hpp"

namespace wend::detail {

void check_picture_cells(Audit& audit) {
  if (audit.graph.size() == 0) return;
  const Picture picture = picture_of(*audit.instance.starts(View::legal).front());
  audit.for_each_state([&](Audit::Id id) {
    const PictureCell cell = *audit.at(id).picture_cell();
    const auto row = static_cast<std::size_t>(cell.row), column = static_cast<std::size_t>(cell.column);
    if (row < picture.size() && column < picture[row].size()) return;
    const std::string size = row < picture.size() ? "that row's length is " + std::to_string(picture[row].size())
                                                  : "the picture's height is " + std::to_string(picture.size());
    audit.fail("picture_cell", id,
               "this state is said to be at row " + std::to_string(cell.row) + " and column " +
                   std::to_string(cell.column) + ", counted from 0, but " + size);
  });
}

}  // namespace wend::detail
