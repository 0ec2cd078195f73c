// What the page uses of d3-hierarchy.

interface Place {
  x: number;
  y: number;
  depth: number;
  parent: Place | null;
  children?: Place[];
}

interface TreeLayout {
  (root: Place): Place;
  nodeSize(size: [number, number]): TreeLayout;
  separation(between: (a: Place, b: Place) => number): TreeLayout;
}

declare const d3: {
  hierarchy(datum: object, children: () => null): Place;
  tree(): TreeLayout;
};
