#include <variant>

#include <wend/plugin.hpp>

#include "problems/tsp.hpp"
#include "text.hpp"

namespace {

using wend::plugins::TspInstance;
using wend::problems::TspMap;
using wend::problems::TspModel;

TspMap map_of(const TspInstance& instance) {
  static_assert(TspInstance::no_road == TspMap::no_road);
  TspMap map{instance.travel};
  for (const TspInstance::Window& window : instance.windows) map.windows.push_back({window.earliest, window.latest});
  return map;
}

template <std::size_t Words>
class Tsp : public wend::problems::Tsp<Words> {
  using Rules = wend::problems::Tsp<Words>;

 public:
  using typename Rules::Move;
  using typename Rules::State;

  Tsp(const TspInstance& instance, TspModel model, const wend::Reader& in)
      : Rules(map_of(instance), model, [&in] { in.poll(); }), names_(instance.names), decimals_(instance.decimals) {}

  int decimals() const { return decimals_; }
  std::string move_name(const State& /*s*/, Move move) const { return name_at(static_cast<std::size_t>(move)); }

  std::string print(const State& s) const {
    std::string text = "at " + name_at(this->place_of(s.at));
    if (this->is_goal(s)) return text + ", home again";
    if (this->has_windows()) text += ", time " + time_text(s.time);
    text += ", to visit";
    s.left.each([&](std::size_t city) { text += city == 0 ? "" : " " + name_at(this->place_of(city)); });
    return text + " " + name_at(0);
  }

 private:
  std::string name_at(std::size_t place) const { return names_[place]; }

  std::string time_text(std::int64_t time) const {
    std::string digits = std::to_string(time);
    const auto decimals = static_cast<std::size_t>(decimals_);
    if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
    return decimals == 0 ? digits : digits.insert(digits.size() - decimals, ".");
  }

  std::vector<std::string> names_;
  int decimals_;
};

struct AnyTsp {
  static constexpr auto input_help =
      "A TSPLIB file; a table of points, 'X Y' or under a header; or a matrix of travel times and perhaps each\n"
      "city's earliest and latest time. The tour begins at the first city, and a move is the next city's name or "
      "number.";
  static constexpr auto example = "4\n0 3 4 2\n3 0 4 6\n4 4 0 5\n2 6 5 0\n0 30\n0 5\n12 20\n0 14";
  static constexpr std::array options = {
      wend::Option{"model",
                   "strong, the default; or plain, which deduces nothing from the windows and has a weak bound"},
      wend::Option{"distance", "exact, the default for plain coordinates; or rounded, to whole numbers as in TSPLIB"},
      wend::Option{"columns", "which column of a table is which, as in name:1,lat:2,lon:3,ignore:height"},
      wend::Option{"decimal", "comma or point: the mark in a number such as 1,234"},
      wend::Option{"layout", "matrix or points, where the rows could be either"},
      wend::Option{"empty-line", "gap, within one list of cities; or end, before another"}};

  static std::variant<Tsp<1>, Tsp<2>, Tsp<4>> read(wend::Reader& in) {
    const bool is_plain = wend::plugins::choice_of(in, "model", {"strong", "plain"}) == "plain";
    const TspModel model = is_plain ? TspModel::plain : TspModel::strong;
    const TspInstance instance = wend::plugins::read_tsp(in);
    if (instance.travel.size() <= Tsp<1>::most_cities) return Tsp<1>(instance, model, in);
    if (instance.travel.size() <= Tsp<2>::most_cities) return Tsp<2>(instance, model, in);
    return Tsp<4>(instance, model, in);
  }
};

}  // namespace

WEND_PLUGIN(AnyTsp, "tsp", "Find the shortest tour of the cities, within any time windows");
