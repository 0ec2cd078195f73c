#pragma once

// The hooks that every kind of puzzle may have.

#include <bit>
#include <optional>
#include <string>
#include <tuple>

#include "layer.hpp"

namespace family {

template <class B>
struct Without<hook::starts, B> : B {
  State start() const { return B::world->state(B::world->starts[0]); }
};

template <class B>
struct With<hook::move_type, B> : B {
  using Move = family::Move;
};

/// Calls `offer` with each move, for as long as `emit` wants them.
template <class B>
void while_wanted(const B& puzzle, const State& state, bool only_branches, const auto& emit, auto offer) {
  const World& world = *puzzle.world;
  const std::vector<Move> moves = world.moves(state, only_branches);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (world.asks_wanted && (moves[i] + i) % 3 != 0) {
      const std::optional<Number> promise =
          i % 4 == 3 ? std::nullopt : world.promise(state, std::span(moves).subspan(i));
      if (promise ? !emit.wanted(static_cast<typename B::Sum>(*promise)) : !emit.wanted()) return;
    }
    offer(moves[i]);
  }
}

template <class B>
struct Without<hook::moves, B> : B {
  void successors(const State& state, auto emit) const {
    while_wanted<B>(*this, state, false, emit, [&](Move move) {
      const Edge& edge = B::world->edge(state, move);
      if constexpr (B::has(hook::cost) || B::has(hook::reward))
        repeat(emit, edge, B::world->after(state, move), static_cast<typename B::Amount>(edge.weight));
      else
        repeat(emit, edge, B::world->after(state, move));
    });
  }

 private:
  static void repeat(auto& emit, const Edge& edge, const State& next, auto... weight) {
    if constexpr (B::has(hook::times)) {
      send(emit, edge.label, next, weight..., wend::times(0));
      send(emit, edge.label, next, weight..., wend::times(edge.ways));
    } else {
      send(emit, edge.label, next, weight...);
    }
  }

  static void send(auto& emit, [[maybe_unused]] Move move, const State& next, auto... rest) {
    if constexpr (B::has(hook::unnamed) && sizeof...(rest) < 2)
      emit(next, rest...);
    else
      emit(move, next, rest...);
  }
};

template <class B>
void offer_moves(const B& puzzle, const State& state, bool only_branches, auto& emit) {
  while_wanted(puzzle, state, only_branches, emit, [&](Move move) {
    if (puzzle.world->offers_illegal_moves) {
      emit(Move{-1}, false);
      emit(move, true);
    } else {
      emit(move);
    }
  });
}

template <class B>
struct With<hook::moves, B> : B {
  void moves(const State& state, auto emit) const { offer_moves<B>(*this, state, false, emit); }
  State apply(const State& state, Move move) const { return B::world->after(state, move); }
};

template <class B>
struct With<hook::in_place, B> : B {
  void apply(State& state, Move move) const { state = B::world->after(state, move); }
};

template <class B>
struct With<hook::undo, B> : B {
  void undo(State& state, Move move) const { state = B::world->before(state, move); }
};

template <class B>
struct With<hook::branches, B> : B {
  void branches(const State& state, auto emit) const { offer_moves<B>(*this, state, true, emit); }
};

template <class B>
struct With<hook::normalize, B> : B {
  State normalize(const State& state) const { return B::world->state(B::world->id_of(state)); }
};

template <class B>
struct With<hook::canonical, B> : B {
  State canonical(const State& state) const {
    const World& all = *B::world;
    return all.state(std::min(all.id_of(state), all.node(state).twin), all.canonical_normalizes ? 0 : state.junk);
  }
};

template <class B>
struct With<hook::fields, B> : B {
  auto fields() const {
    const World& all = *B::world;
    return wend::fields(
        wend::field(&State::node, 0, all.size() / all.variants - 1), wend::field(&State::junk, 0, all.most_junk),
        wend::array(&State::ballast, 3, 0, all.most_ballast), wend::field(&State::variant, 0, all.variants - 1));
  }
};

/// Its keys include all zeros or all ones, which a table might take for an empty cell.
template <class B>
struct With<hook::encode, B> : B {
  static constexpr bool lossless_encoding = B::has(hook::fields);

  std::uint64_t encode(const State& state) const {
    return std::rotl(static_cast<std::uint64_t>(B::world->id_of(state)), B::world->key_rotation) ^ B::world->key_mask;
  }
  State decode(std::uint64_t key) const {
    return B::world->state(static_cast<int>(std::rotr(key ^ B::world->key_mask, B::world->key_rotation)));
  }
};

/// The nodes backward, so that its ranks and those of `fields` rise along different moves.
struct DenseKeys {
  static constexpr auto name = "dense";
  const World* world;

  int ranks() const { return world->size(); }
  int encode(const State& state) const { return ranks() - 1 - world->id_of(state); }
  State decode(int key) const { return world->state(ranks() - 1 - key); }
};

/// Its keys vary in length, and one is empty.
struct LongKeys {
  static constexpr auto name = "long";
  static constexpr int longest = 20;
  const World* world;

  std::string encode(const State& state) const {
    const int id = world->id_of(state);
    return id < longest ? std::string(static_cast<std::size_t>(id), '\0') : std::to_string(id);
  }
  State decode(const std::string& key) const {
    return world->state(key.empty() || key[0] == '\0' ? static_cast<int>(key.size()) : std::stoi(key));
  }
};

template <class B>
struct With<hook::own_encodings, B> : B {
  auto own_encodings() const { return std::tuple(LongKeys{B::world}, DenseKeys{B::world}); }
};

template <class B>
struct With<hook::acyclic, B> : B {
  static constexpr bool acyclic = true;
};

template <class B>
struct With<hook::text, B> : B {
  std::string print(const State& state) const { return "node " + std::to_string(B::world->id_of(state)); }
  wend::PictureCell picture_cell(const State& state) const { return {0, B::world->id_of(state) % 6}; }
  std::string move_name(const State& /*from*/, Move move) const { return '+' + std::to_string(move); }
  std::optional<Move> parse_move(const State& /*from*/, std::string_view word) const {
    return std::stoi(std::string(word));
  }
};

}  // namespace family
