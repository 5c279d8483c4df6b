// Calls a Solution's method on each case that it reads, and writes a line for each.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unistd.h>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

#ifndef OWN_POINT
struct Point {
    int x, y;
    Point() : x(0), y(0) {}
    Point(int x, int y) : x(x), y(y) {}
};
#endif

#define main their_main
#include "solution.cpp"
#undef main

// It is whichever sort of grid the method takes.
struct HarnessGrid {
    vector<vector<bool>> flags;
    vector<vector<int>> numbers;
    operator vector<vector<bool>>&() { return flags; }
    operator vector<vector<int>>&() { return numbers; }
};

int main() {
    FILE* answers = fdopen(dup(1), "w");
#ifdef _WIN32
    freopen("NUL", "w", stdout);
#else
    freopen("/dev/null", "w", stdout);
#endif
    fputs("ready\n", answers);
    for (int rows, cols, r, c; fflush(answers), scanf("%d %d", &rows, &cols) == 2;) {
        auto solution = make_unique<Solution>();
#ifdef TOUR_PROBLEM
        scanf("%d %d", &r, &c);
        for (auto& row : solution->METHOD(rows, cols, r, c))
            for (int step : row) fprintf(answers, "%d ", step);
#else
        HarnessGrid grid;
        grid.numbers.assign(rows, vector<int>(cols));
        for (auto& row : grid.numbers) {
            for (int& square : row) scanf("%d", &square);
            grid.flags.emplace_back(row.begin(), row.end());
        }
        scanf("%d %d", &r, &c);
        Point source{r, c};
        scanf("%d %d", &r, &c);
        Point destination{r, c};
        fprintf(answers, "%lld", (long long)solution->METHOD(grid, source, destination));
#endif
        fputs("\n", answers);
    }
}
