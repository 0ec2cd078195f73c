#include <iostream>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int k;
  std::cin >> k;
  std::vector<std::string> g;
  for (std::string row; std::cin >> row;) g.push_back(row);
  const int h = g.size(), w = g[0].size();
  struct Node { int r, c, used; };
  std::vector<bool> seen(size_t(h) * w * (k + 1));
  std::vector<Node> now{{0, 0, 0}}, next;
  seen[0] = true;
  const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
  for (int steps = 0; !now.empty(); ++steps, now.swap(next), next.clear())
    for (auto [r, c, used] : now) {
      if (r == h - 1 && c == w - 1) return std::cout << steps << '\n', 0;
      for (int d = 0; d < 4; ++d) {
        const int nr = r + dr[d], nc = c + dc[d];
        if (nr < 0 || nc < 0 || nr >= h || nc >= w) continue;
        const int nu = used + (g[nr][nc] == '#');
        const size_t id = (size_t(nr) * w + nc) * (k + 1) + nu;
        if (nu > k || seen[id]) continue;
        seen[id] = true;
        next.push_back({nr, nc, nu});
      }
    }
  std::cout << -1 << '\n';
}
