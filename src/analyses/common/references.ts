const REFERENCES = {
  'Alexa et al. 2006':
    'Alexa A, Rahnenführer J, Lengauer T (2006). Improved scoring of functional groups from gene expression data by decorrelating GO graph structure. Bioinformatics 22:1600–1607.',
  'Ashburner et al. 2000':
    'Ashburner M et al. (2000). Gene Ontology: tool for the unification of biology. Nature Genetics 25:25–29.',
  'Babichev et al. 2025':
    'Babichev S, Yarema O, Liakh I, Shumylo N (2025). A Gene Ontology-based pipeline for selecting significant gene subsets in biomedical applications. Applied Sciences 15:4471.',
  'Benjamini and Heller 2008':
    'Benjamini Y, Heller R (2008). Screening for partial conjunction hypotheses. Biometrics 64:1215–1222.',
  'Benjamini and Hochberg 1995':
    'Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57:289–300.',
  'Besag and Clifford 1991': 'Besag J, Clifford P (1991). Sequential Monte Carlo p-values. Biometrika 78:301–304.',
  'Birch 1964':
    'Birch MW (1964). The detection of partial association, I: the 2 × 2 case. Journal of the Royal Statistical Society B 26:313–324.',
  'Breiman 2001': 'Breiman L (2001). Random forests. Machine Learning 45:5–32.',
  'Celeux and Govaert 1995':
    'Celeux G, Govaert G (1995). Gaussian parsimonious clustering models. Pattern Recognition 28:781–793.',
  'Chen et al. 2016':
    'Chen Y, Lun ATL, Smyth GK (2016). From reads to genes to pathways: differential expression analysis of RNA-Seq experiments using Rsubread and the edgeR quasi-likelihood pipeline. F1000Research 5:1438.',
  'De Haan et al. 2010':
    'De Haan JR et al. (2010). Integrating gene expression and GO classification for PCA by preclustering. BMC Bioinformatics 11:158.',
  'DerSimonian and Laird 1986':
    'DerSimonian R, Laird N (1986). Meta-analysis in clinical trials. Controlled Clinical Trials 7:177–188.',
  'Giráldez et al. 2007':
    'Giráldez R, Divina F, Pontes B, Aguilar-Ruiz JS (2007). Evolutionary search of biclusters by minimal intrafluctuation. IEEE International Conference on Fuzzy Systems.',
  'Hedges 1981':
    "Hedges LV (1981). Distribution theory for Glass's estimator of effect size and related estimators. Journal of Educational Statistics 6:107–128.",
  'Knijnenburg et al. 2009':
    'Knijnenburg TA, Wessels LFA, Reinders MJT, Shmulevich I (2009). Fewer permutations, more accurate P-values. Bioinformatics 25:i161–i168.',
  'Kruskal and Wallis 1952':
    'Kruskal WH, Wallis WA (1952). Use of ranks in one-criterion variance analysis. Journal of the American Statistical Association 47:583–621.',
  'Law et al. 2014':
    'Law CW, Chen Y, Shi W, Smyth GK (2014). voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biology 15:R29.',
  'Lundberg et al. 2020':
    'Lundberg SM et al. (2020). From local explanations to global understanding with explainable AI for trees. Nature Machine Intelligence 2:56–67.',
  'McCarthy and Smyth 2009':
    'McCarthy DJ, Smyth GK (2009). Testing significance relative to a fold-change threshold is a TREAT. Bioinformatics 25:765–771.',
  'Robinson and Oshlack 2010':
    'Robinson MD, Oshlack A (2010). A scaling normalization method for differential expression analysis of RNA-seq data. Genome Biology 11:R25.',
  'Schlicker et al. 2006':
    'Schlicker A, Domingues FS, Rahnenführer J, Lengauer T (2006). A new measure for functional similarity of gene products based on Gene Ontology. BMC Bioinformatics 7:302.',
  'Smyth 2004':
    'Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3:3.',
  'Stouffer et al. 1949':
    'Stouffer SA, Suchman EA, DeVinney LC, Star SA, Williams RM (1949). The American Soldier, volume 1: Adjustment during Army Life. Princeton University Press.',
  'Sun et al. 2013':
    'Sun J, Nishiyama T, Shimizu K, Kadota K (2013). TCC: an R package for comparing tag count data with robust normalization strategies. BMC Bioinformatics 14:219.',
  'Wu and Smyth 2012':
    'Wu D, Smyth GK (2012). Camera: a competitive gene set test accounting for inter-gene correlation. Nucleic Acids Research 40:e133.',
  'Wu et al. 2010':
    'Wu D, Lim E, Vaillant F, Asselin-Labat ML, Visvader JE, Smyth GK (2010). ROAST: rotation gene set tests for complex microarray experiments. Bioinformatics 26:2176–2182.',
};

export function cite(work: keyof typeof REFERENCES): string {
  return `(${work})`;
}

/** The full references of the works that a text cites, by author. */
export function referencesIn(text: string): string[] {
  return Object.entries(REFERENCES).flatMap(([work, reference]) => (text.includes(`(${work})`) ? reference : []));
}
