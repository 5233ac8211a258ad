"""Well-known packages, by what they are for."""


class PackageCategory:
    def __init__(self, labels: str, packages: str) -> None:
        """`labels` are the comma-separated names of the category. Any of `packages` can replace another."""
        self.labels = labels.split(",")
        self.packages = packages.split()


CATEGORIES = (
    PackageCategory(
        "state management,state-management,state,global state,状态管理,状态",
        "redux @reduxjs/toolkit zustand mobx jotai recoil valtio xstate pinia vuex effector @ngrx/store",
    ),
    PackageCategory("router,routing,路由", "react-router react-router-dom @tanstack/react-router wouter vue-router"),
    PackageCategory("date,time,datetime,日期,时间", "moment dayjs date-fns luxon arrow pendulum"),
    PackageCategory(
        "http,http client,request,请求,网络", "axios got ky superagent node-fetch requests httpx aiohttp resty"
    ),
    PackageCategory(
        "orm,orms",
        """prisma typeorm sequelize drizzle-orm mikro-orm sqlalchemy sqlmodel peewee tortoise-orm gorm xorm entgo.io/ent
        diesel sea-orm hibernate Microsoft.EntityFrameworkCore""",
    ),
    PackageCategory(
        "ui,component,ui component,组件,ui 组件",
        """@mui/* antd @chakra-ui/* @mantine/* bootstrap element-plus element-ui vuetify naive-ui vant primereact
        ant-design-vue semantic-ui-react @nextui-org/* @heroui/*""",
    ),
    PackageCategory("css-in-js,css in js", "styled-components @emotion/* @stitches/react styled-jsx jss linaria"),
    PackageCategory("css,styling,样式", "tailwindcss bootstrap bulma unocss styled-components @emotion/*"),
    PackageCategory("preprocessor,preprocessors,预处理器", "sass less stylus"),
    PackageCategory(
        "frontend,front-end,js,javascript,前端", "react vue svelte @angular/core preact solid-js jquery alpinejs"
    ),
    PackageCategory(
        "web,backend,server,后端", "express fastify koa hono @nestjs/core flask django fastapi gin echo fiber chi"
    ),
    PackageCategory(
        "icon,icons,图标",
        """lucide-react react-icons @heroicons/* @fortawesome/* @tabler/icons-react @phosphor-icons/*
        @mui/icons-material @ant-design/icons @radix-ui/react-icons""",
    ),
    PackageCategory("chart,charting,图表", "chart.js echarts recharts d3 highcharts plotly.js apexcharts victory"),
    PackageCategory("animation,动画", "framer-motion motion gsap react-spring animejs lottie-web"),
    PackageCategory("form,表单", "formik react-hook-form final-form vee-validate"),
    PackageCategory("validation,schema,校验,验证", "zod yup joi valibot ajv superstruct class-validator"),
    PackageCategory("utility,util", "lodash underscore ramda remeda"),
    PackageCategory("logging,logger,log,日志", "winston pino bunyan log4js loguru structlog logrus zap zerolog"),
    PackageCategory("test,testing,测试", "jest vitest mocha jasmine ava testify ginkgo"),
    PackageCategory("e2e,end-to-end,browser automation", "playwright cypress puppeteer selenium"),
    PackageCategory("assertion,断言", "testify gomega chai FluentAssertions Shouldly"),
    PackageCategory("mock,mocking", "mockito gomock mockery sinon Moq NSubstitute mockall pytest-mock"),
    PackageCategory("bundler,bundlers,打包", "webpack vite rollup parcel esbuild"),
    PackageCategory("json", "fastjson gson jackson Newtonsoft.Json jsoniter"),
    PackageCategory("dataframe", "pandas polars"),
    PackageCategory("async,async runtime,异步", "tokio async-std smol"),
    PackageCategory("di,dependency injection,依赖注入", "inversify tsyringe dagger koin wire dependency-injector"),
    PackageCategory("llm,agent", "langchain langgraph llama-index crewai autogen haystack"),
    PackageCategory("email,mail,邮件", "resend nodemailer @sendgrid/* sendgrid mailgun.js postmark"),
    PackageCategory("payment,payments,支付", "stripe @stripe/* @paypal/* braintree @paddle/*"),
    PackageCategory("auth,authentication,认证,鉴权", "next-auth passport @clerk/* @auth0/* better-auth lucia"),
    PackageCategory("i18n,internationalization,国际化", "i18next react-i18next vue-i18n react-intl next-intl"),
    PackageCategory("queue,job queue,task queue,消息队列", "celery rq bullmq bull kafkajs amqplib pika dramatiq"),
    PackageCategory("cli,argument parsing,命令行", "commander yargs click typer clap cobra"),
    PackageCategory("data fetching,data-fetching", "swr @tanstack/react-query @apollo/client urql"),
    PackageCategory("game,游戏", "phaser pixi.js pygame bevy kaboom"),
    PackageCategory("drag-and-drop,dnd,拖拽", "react-dnd @dnd-kit/* react-beautiful-dnd sortablejs vuedraggable"),
    PackageCategory("toast", "react-toastify react-hot-toast sonner"),
    PackageCategory("markdown", "marked markdown-it react-markdown remark showdown"),
    PackageCategory("ml,machine learning,deep learning,深度学习,机器学习", "torch tensorflow keras jax scikit-learn"),
    PackageCategory(
        "analytics,telemetry,tracking,埋点,统计",
        "posthog-js posthog mixpanel-browser mixpanel @segment/* @amplitude/* react-ga4 @vercel/analytics @sentry/*",
    ),
)
_UNCATEGORIZED_PACKAGES = """three electron next nuxt gatsby remix astro angular tauri typescript babel
    eslint prettier biome swr graphql trpc socket.io ws uuid nanoid chalk commander yargs inquirer dotenv
    classnames clsx immer rxjs bluebird request mongoose mongodb knex kysely pg redis mysql postgres
    postgresql sqlite sqlite3 firebase supabase enzyme storybook husky bcrypt jsonwebtoken passport next-auth
    crypto-js core-js fs-extra rimraf marked sharp leaflet phaser pixi.js p5 babylonjs htmx daisyui numpy
    scipy matplotlib seaborn plotly pydantic attrs marshmallow click typer argparse rich tqdm celery pytz
    dateutil pyyaml pillow opencv beautifulsoup bs4 lxml scrapy psycopg2 psycopg asyncpg boto3 openai
    anthropic transformers sklearn pytorch streamlit gradio tkinter pyqt5 pyqt6 pyside6 pygame unittest
    pytest nose pickle urllib urllib3 setuptools distutils six black flake8 isort pylint mypy anyhow
    thiserror eyre serde chrono reqwest hyper openssl rayon clap structopt lazy_static once_cell async-trait
    actix-web axum rocket regex cobra viper sqlx lombok guava hutool log4j junit mybatis mybatis-plus jpa
    spring rxjava retrofit okhttp glide automapper mediatr dapper serilog boost qt alamofire rxswift snapkit
    getx riverpod bloc dio devise sidekiq kafka rabbitmq elasticsearch duckdb pyarrow dask numba xgboost lightgbm
    spacy nltk sympy networkx altair bokeh openpyxl xlrd xlsx exceljs pymupdf pypdf pypdf2 reportlab moviepy pydub
    librosa pymongo pymysql alembic gevent eventlet gunicorn uvicorn jinja2 litellm ollama chromadb faiss pinecone
    twilio lit stimulus backbone knockout nativewind expo capacitor ionic reka-ui swiper quill tiptap mapbox-gl
    nodemon ts-node tslib supertest nock msw cheerio jsdom multer helmet cors morgan qs hilt moshi ktor coil timber
    mapstruct jooq flyway liquibase polly nlog nunit xunit kingfisher realm freezed hive nokogiri rspec guzzle
    livewire crossbeam parking_lot nom bincode eigen gtest imgui"""
_LLM_SDKS = "openai anthropic @anthropic-ai/* @google/genai google-genai @ai-sdk/* cohere litellm"
# The packages of each project whose lowercase display name differs from its package name.
PACKAGES_BY_DISPLAY_NAME = {
    "tailwind": "tailwindcss",
    "tailwind css": "tailwindcss",
    "material ui": "@mui/* @material-ui/*",
    "material-ui": "@mui/* @material-ui/*",
    "mui": "@mui/* @material-ui/*",
    "ant design": "antd",
    "chakra": "@chakra-ui/*",
    "chakra ui": "@chakra-ui/*",
    "mantine": "@mantine/*",
    "radix": "@radix-ui/*",
    "radix ui": "@radix-ui/*",
    "emotion": "@emotion/*",
    "redux": "redux @reduxjs/toolkit",
    "redux toolkit": "@reduxjs/toolkit",
    "react query": "@tanstack/react-query react-query",
    "react-query": "@tanstack/react-query react-query",
    "tanstack query": "@tanstack/react-query",
    "apollo": "@apollo/*",
    "font awesome": "@fortawesome/* font-awesome",
    "fontawesome": "@fortawesome/* font-awesome",
    "heroicons": "@heroicons/*",
    "lucide": "lucide-react lucide",
    "drizzle": "drizzle-orm",
    "nestjs": "@nestjs/*",
    "sentry": "@sentry/* sentry-sdk",
    "langchain": "langchain langchain-* @langchain/*",
    "llamaindex": "llama-index llamaindex",
    "scss": "sass",
    "newtonsoft": "Newtonsoft.Json",
    "entity framework": "Microsoft.EntityFrameworkCore*",
    "ef core": "Microsoft.EntityFrameworkCore*",
    "day.js": "dayjs",
    "alpine": "alpinejs",
    "aws": "aws-sdk @aws-sdk/* boto3",
    "azure": "@azure/* azure-*",
    "stripe": "stripe @stripe/*",
    "supabase": "supabase @supabase/*",
    "firebase": "firebase firebase-admin @firebase/*",
    "firebase storage": "firebase/storage @firebase/storage",
    "firebase auth": "firebase/auth @firebase/auth",
    "firebase analytics": "firebase/analytics @firebase/analytics",
    "firestore": "firebase/firestore @google-cloud/firestore",
    "anthropic": "anthropic @anthropic-ai/*",
    "gemini": "@google/genai @google/generative-ai google-genai google-generativeai",
    "llm sdk": _LLM_SDKS,
    "llm sdks": _LLM_SDKS,
    "shadcn": "shadcn shadcn-ui",
    "clerk": "@clerk/*",
    "auth0": "auth0 @auth0/*",
    "datadog": "dd-trace ddtrace @datadog/*",
    "posthog": "posthog posthog-js posthog-node",
    "opentelemetry": "@opentelemetry/* opentelemetry-*",
    "google analytics": "react-ga react-ga4 vue-gtag",
    "prisma": "prisma @prisma/*",
    "storybook": "storybook @storybook/*",
    "trpc": "trpc @trpc/*",
    "angular": "angular @angular/*",
    "headless ui": "@headlessui/*",
    "solid": "solid-js",
    "solidjs": "solid-js",
    "htmx": "htmx htmx.org",
    "framer": "framer-motion",
    "ruamel.yaml": "ruamel.yaml",
    "discord.py": "discord.py",
    "discord.js": "discord.js",
    "highlight.js": "highlight.js",
    "video.js": "video.js",
    "fabric.js": "fabric",
    "anime.js": "animejs",
    "pdf.js": "pdfjs-dist",
    "changesets": "@changesets/cli",
}

PACKAGE_NAMES = set(_UNCATEGORIZED_PACKAGES.split())
for _category in CATEGORIES:
    PACKAGE_NAMES.update(map(str.lower, _category.packages))
