packages: [Symfony]
controllers: [{match: 'Symfony\Component\Routing\{Annotation,Attribute}\Route', prefix: "arg[1,path]"}]
checks: {authorisation: ["*.denyAccessUnlessGranted"]}
lookups: [find, findOneBy]
responses: [json]
examples:
  - code: |
      <?php
      use Symfony\Component\Routing\Attribute\Route;
      use Symfony\Component\Security\Http\Attribute\IsGranted;

      #[Route('/shop')]
      class Shop {
          #[Route('/items', methods: ['POST'])]
          #[IsGranted('ROLE_CLERK')]
          public function add() {}
      }
    routes:
      - POST /shop/items IsGranted(ROLE_CLERK)
